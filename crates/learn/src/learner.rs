//! What a training needs of the weights that it learns, whichever kind they are.

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::Model;

use crate::metrics::Coverage;
use crate::objective::{LossSum, Objective};
use crate::parallel;
use crate::sample::Sample;

pub(crate) type SampleOf<F> = Sample<<<F as FeatureSet>::Game as Game>::Position>;

/// Weights in floats, with their optimiser.
pub(crate) trait Learner<F: FeatureSet>: Send {
    /// Takes one step against the gradient of `batch`, and gives its loss before that step.
    fn step(&mut self, batch: &[&SampleOf<F>], objective: Objective, learning_rate: f32)
    -> LossSum;

    /// The weights as a model, or else the sign that they have diverged.
    fn freeze(&self) -> Result<Model<F>, &'static str>;

    /// The model that the weights are a correction to, if they are one.
    fn base(&self) -> Option<&Model<F>>;

    /// All that a checkpoint must hold.
    fn floats(&mut self) -> Vec<&mut [f32]>;

    /// Catches up with a change of its [floats](Learner::floats).
    fn floats_were_loaded(&mut self) {}

    /// How much of each table has had gradients.
    fn coverage(&self) -> Vec<Coverage>;
}

pub(crate) const OVERFLOWED: &str = "the gradients overflowed";

/// Whether a sum of squared gradients has overflowed, after which its weight would never move again.
pub(crate) fn has_overflowed(squares: &[f32]) -> bool {
    let in_part = |part: &[f32]| part.iter().fold(false, |found, it| found | !it.is_finite());
    parallel::map(squares.chunks(1 << 16), in_part).contains(&true)
}

/// Into how many shares a batch is divided, so that no thread waits long for the last.
pub(crate) fn shares() -> usize {
    if rayon::current_num_threads() == 1 { 1 } else { 4 * rayon::current_num_threads() }
}
