//! From samples to the slopes of their positions' scores.

use kifuforge_game::cpu::prefetch;
use kifuforge_game::{FeatureSet, SparseInputs};

use crate::learner::SampleOf;
use crate::objective::{LossSum, Objective};

/// Runs positions through a network. Each thread has one.
pub(super) trait Passes {
    /// Forgets the positions that have gone forward.
    fn clear(&mut self);

    /// The number and the score of a position in `phase`, whose rows `extract` appends.
    fn forward(&mut self, phase: usize, extract: impl FnOnce(&mut Vec<u32>)) -> (usize, f32);

    /// Puts the gradient of the position with this `number` on the tape, given the `slope` of the
    /// loss by its score.
    fn backward(&mut self, number: usize, slope: f32);
}

/// Runs the `samples` forward and backward, and gives their loss.
pub(super) fn backprop<F: FeatureSet, P: Passes>(
    samples: &[&SampleOf<F>],
    inputs: &dyn SparseInputs<F>,
    objective: Objective,
    passes: &mut P,
) -> LossSum {
    let forward = |passes: &mut P, position| {
        passes.forward(F::phase(position), |rows| inputs.extract(position, rows))
    };
    let (mut loss, mut scores, mut numbers) = (LossSum::default(), Vec::new(), Vec::new());
    for (place, &sample) in samples.iter().enumerate() {
        // Shuffled samples lie far apart in memory.
        samples.get(place + 2).iter().for_each(|later| prefetch(&later.position));
        passes.clear();
        scores.clear();
        numbers.clear();
        for leaf in &sample.leaves {
            let found = leaf.position.as_ref().map(|position| forward(passes, position));
            scores.push(leaf.fixed + leaf.sign * found.map_or(0.0, |(_, score)| score));
            numbers.push(found.map(|(number, _)| number));
        }
        objective.compare(sample, &mut scores, &mut loss, |leaf, slope| {
            if let Some(number) = numbers[leaf] {
                passes.backward(number, sample.leaves[leaf].sign * slope);
            }
        });
        if sample.has_value() {
            let (number, score) = forward(passes, &sample.position);
            passes.backward(number, objective.regress(sample, score, &mut loss));
        }
        loss.samples += 1;
    }
    loss
}
