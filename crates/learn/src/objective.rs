//! What training minimises, and its running sum.

use std::ops::AddAssign;

use crate::loss::Loss;
use crate::recipe::Recipe;

/// What is minimised: the comparison term and the value term, each with its weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    pub(crate) loss: Loss,
    pub(crate) temperature: f32,
    pub(crate) comparison_weight: f32,
    pub(crate) value_weight: f32,
    pub(crate) clamp: f32,
    /// Alternatives with a smaller slope are skipped, to save time.
    pub(crate) negligible: f32,
}

impl Objective {
    pub(crate) fn of<L>(recipe: &Recipe<L>) -> Objective {
        Objective {
            loss: recipe.comparison.loss,
            temperature: recipe.comparison.temperature as f32,
            comparison_weight: recipe.comparison.weight as f32,
            value_weight: recipe.value.weight as f32,
            clamp: recipe.value.clamp as f32,
            negligible: 0.005,
        }
    }
}

/// Losses summed in fixed point, where the order of the sums does not matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LossSum {
    pub(crate) samples: u64,
    loss: i128,
    /// The loss of a model that scores every position 0.
    baseline: i128,
}

impl LossSum {
    const ONE: f32 = 65536.0;
    /// A round of terms this large still fits the sums.
    const MOST: f32 = 1e30;

    #[inline]
    pub(crate) fn add(&mut self, weight: f32, loss: f32, baseline: f32) {
        let fixed = |loss: f32| (weight * loss * LossSum::ONE).min(LossSum::MOST) as i128;
        self.loss += fixed(loss);
        self.baseline += fixed(baseline);
    }

    pub(crate) fn mean_loss(&self) -> f64 {
        self.loss as f64 / f64::from(LossSum::ONE) / self.samples.max(1) as f64
    }

    /// Whether the weights did far worse than weights of zero, on enough samples to tell.
    pub(crate) fn is_far_above_baseline(&self) -> bool {
        self.samples >= 1000 && self.baseline > 0 && self.loss / 4 > self.baseline
    }
}

impl AddAssign for LossSum {
    fn add_assign(&mut self, other: LossSum) {
        self.samples += other.samples;
        self.loss += other.loss;
        self.baseline += other.baseline;
    }
}
