//! The losses and their slopes. `libm` makes them the same on every system.

use serde::{Deserialize, Serialize};

/// How the teacher's move is compared with its alternatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Loss {
    /// Minus the log of the teacher's chance, each move's chance growing as `exp(score)`.
    Softmax,
    /// Bonanza's: a smooth count of the alternatives that outscore the teacher's move.
    Sigmoid,
}

impl Loss {
    /// Takes each alternative's lead over the teacher's move, in temperatures. Returns the loss,
    /// and turns each lead into the slope of the loss by that lead.
    pub(crate) fn slopes(self, leads: &mut [f32]) -> f32 {
        match self {
            Loss::Softmax => {
                let top = leads.iter().copied().fold(0.0, f32::max);
                leads.iter_mut().for_each(|lead| *lead = libm::expf(*lead - top));
                let total = libm::expf(-top) + leads.iter().sum::<f32>();
                leads.iter_mut().for_each(|lead| *lead /= total);
                top + libm::logf(total)
            }
            Loss::Sigmoid => {
                let mut loss = 0.0;
                for lead in leads {
                    let ahead = sigmoid(*lead);
                    *lead = ahead * (1.0 - ahead);
                    loss += ahead;
                }
                loss
            }
        }
    }

    /// The loss when all moves have the same score.
    pub(crate) fn baseline(self, alternatives: usize) -> f32 {
        match self {
            Loss::Softmax => libm::logf(alternatives as f32 + 1.0),
            Loss::Sigmoid => alternatives as f32 / 2.0,
        }
    }
}

/// Huber's loss and its slope: half the squared error, but a straight line beyond `clamp`.
pub(crate) fn huber(error: f32, clamp: f32) -> (f32, f32) {
    let slope = error.clamp(-clamp, clamp);
    (slope * (error - slope / 2.0), slope)
}

pub(crate) fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-value))
}

/// The cross-entropy between the chances `target` and `sigmoid(score / scale)`, and its slope by
/// the score. It is scaled so that in an even position the slope is the error, as in Huber's loss.
pub(crate) fn cross_entropy(score: f32, target: f32, scale: f32) -> (f32, f32) {
    let logit = score / scale;
    let softplus = logit.max(0.0) + libm::log1pf(libm::expf(-logit.abs()));
    (4.0 * scale * scale * (softplus - target * logit), 4.0 * scale * (sigmoid(logit) - target))
}
