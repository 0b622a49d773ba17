//! The weights and their optimiser, stepping through samples in mini-batches.

use kifuforge_game::cpu::prefetch;
use kifuforge_game::{FeatureSet, Game};

use crate::backprop::Backprop;
use crate::gradient::Gradient;
use crate::objective::{LossSum, Objective};
use crate::optimiser::AdaGrad;
use crate::parallel;
use crate::sample::Sample;
use crate::weights::FloatWeights;

/// Batches start this small and grow with what has been learned, so that the start of a run,
/// and a small dataset, get enough steps.
const FIRST_BATCH: u64 = 32;
const SAMPLES_SEEN_PER_BATCH_SLOT: u64 = 128;

pub(crate) struct Learner<const K: usize> {
    pub(crate) weights: FloatWeights<K>,
    pub(crate) optimiser: AdaGrad<K>,
    /// How many samples have been learned.
    pub(crate) seen: u64,
    /// One for each share of a batch. They are kept to reuse their memory.
    gradients: Vec<Gradient>,
}

impl<const K: usize> Learner<K> {
    pub(crate) fn new(weights: FloatWeights<K>, damping: f32) -> Self {
        let shares =
            if rayon::current_num_threads() == 1 { 1 } else { 4 * rayon::current_num_threads() };
        let gradients = vec![Gradient::new(weights.rows.get().len()); shares];
        Learner { optimiser: AdaGrad::new(&weights, damping), weights, seen: 0, gradients }
    }

    /// Learns the `samples` in their order. `learning_rate` is given the share of them that is done.
    pub(crate) fn learn<F: FeatureSet>(
        &mut self,
        set: &F,
        objective: Objective,
        samples: &[&Sample<<F::Game as Game>::Position>],
        largest_batch: u32,
        learning_rate: impl Fn(f64) -> f32,
    ) -> LossSum {
        let (mut loss, mut rest) = (LossSum::default(), samples);
        while !rest.is_empty() {
            let size =
                (FIRST_BATCH + self.seen / SAMPLES_SEEN_PER_BATCH_SLOT).min(largest_batch.into());
            let learning_rate = learning_rate(1.0 - rest.len() as f64 / samples.len() as f64);
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(size as usize));

            let shares = batch.chunks(batch.len().div_ceil(self.gradients.len()));
            let losses = parallel::map(shares.zip(&mut self.gradients), |(share, gradient)| {
                gradient.clear();
                let mut backprop = Backprop::new(set, &self.weights, objective, gradient);
                for (place, sample) in share.iter().enumerate() {
                    prefetch_next(&share[place..]);
                    backprop.add_sample(sample);
                }
                backprop.loss
            });
            self.optimiser.step(&mut self.weights, &self.gradients[..losses.len()], learning_rate);
            losses.into_iter().for_each(|share| loss += share);
            self.seen += batch.len() as u64;
        }
        loss
    }
}

/// Shuffled samples lie far apart in memory, so the next ones are loaded early.
#[inline(always)]
fn prefetch_next<P>(samples: &[&Sample<P>]) {
    if let [_, next, _, later, ..] = *samples {
        next.leaves.iter().for_each(prefetch);
        prefetch(&later.position);
        prefetch(&later.leaves);
    }
}
