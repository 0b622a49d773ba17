//! What training minimises, and its running sum.

use std::iter::Sum;

use crate::loss::{Loss, cross_entropy, huber, sigmoid};
use crate::recipe::{Recipe, WinProbability};
use crate::sample::Sample;

/// What is minimised: the comparison term and the value term, each with its weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    pub(crate) loss: Loss,
    pub(crate) temperature: f32,
    pub(crate) comparison_weight: f32,
    pub(crate) value_weight: f32,
    pub(crate) clamp: f32,
    pub(crate) win_probability: Option<WinProbability>,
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
            win_probability: recipe.value.win_probability,
            negligible: 0.005,
        }
    }

    /// The comparison term: the teacher's move should outscore each alternative.
    ///
    /// It uses up the `scores` of the sample's leaves, and calls `nudge` with the number of each leaf
    /// that matters and the slope of the loss by its score.
    #[inline(always)]
    pub(crate) fn compare<P>(
        &self,
        sample: &Sample<P>,
        scores: &mut [f32],
        loss: &mut LossSum,
        mut nudge: impl FnMut(usize, f32),
    ) {
        let [teacher, slopes @ ..] = scores else { return };
        let (weight, temperature) = (sample.weight * self.comparison_weight, self.temperature);
        slopes.iter_mut().for_each(|score| *score = (*score - *teacher) / temperature);
        loss.add(weight, self.loss.slopes(slopes), self.loss.baseline(slopes.len()));

        let mut lift = 0.0;
        for (alternative, &slope) in (1..).zip(&*slopes) {
            if slope >= self.negligible {
                nudge(alternative, weight * slope / temperature);
                lift += slope;
            }
        }
        nudge(0, -weight * lift / temperature);
    }

    /// The value term: the `score` of the sample's position should near its label. It gives the slope
    /// of the loss by that score.
    #[inline(always)]
    pub(crate) fn regress<P>(&self, sample: &Sample<P>, score: f32, loss: &mut LossSum) -> f32 {
        let weight = sample.weight * self.value_weight;
        let loss_at = |score: f32| match self.win_probability {
            None => huber(score - sample.label.unwrap_or(score), self.clamp),
            Some(WinProbability { scale, result }) => {
                let scale = scale as f32;
                let expected = sample.label.map(|label| sigmoid((sample.fixed + label) / scale));
                let target = match (expected, sample.result) {
                    (Some(expected), Some(won)) => expected + result as f32 * (won - expected),
                    (expected, won) => expected.or(won).unwrap_or(0.5),
                };
                cross_entropy(sample.fixed + score, target, scale)
            }
        };
        let (found, slope) = loss_at(score);
        loss.add(weight, found, loss_at(0.0).0);
        weight * slope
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

impl Sum for LossSum {
    fn sum<I: Iterator<Item = LossSum>>(parts: I) -> LossSum {
        parts.fold(LossSum::default(), |sum, part| LossSum {
            samples: sum.samples + part.samples,
            loss: sum.loss + part.loss,
            baseline: sum.baseline + part.baseline,
        })
    }
}
