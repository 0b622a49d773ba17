//! The weights and their optimiser, stepping through lessons in batches.

use kifuforge_game::cpu::prefetch;
use kifuforge_game::{FeatureSet, Game};
use rayon::prelude::*;

use crate::gradient::Gradient;
use crate::lesson::Lesson;
use crate::optimiser::AdaGrad;
use crate::study::{Objective, Student, Tally};
use crate::weights::FloatWeights;

/// Batches start this small and grow with what has been learned, so that young weights, and
/// those of a small dataset, get enough steps.
const FIRST_BATCH: u64 = 32;
const LESSONS_SEEN_PER_BATCH_SLOT: u64 = 128;

pub(crate) struct Learner<const K: usize> {
    pub(crate) weights: FloatWeights<K>,
    pub(crate) optimiser: AdaGrad<K>,
    /// How many lessons have been learned.
    pub(crate) seen: u64,
    /// One for each share of a batch. They are kept for the sake of their memory.
    gradients: Vec<Gradient>,
}

impl<const K: usize> Learner<K> {
    pub(crate) fn new(weights: FloatWeights<K>, damping: f32) -> Self {
        let shares =
            if rayon::current_num_threads() == 1 { 1 } else { 4 * rayon::current_num_threads() };
        let gradients = vec![Gradient::new(weights.rows.get().len()); shares];
        Learner { optimiser: AdaGrad::new(&weights, damping), weights, seen: 0, gradients }
    }

    /// Learns the `lessons` in their order. `rate` is asked with the share of them that is done.
    pub(crate) fn learn<F: FeatureSet>(
        &mut self,
        set: &F,
        objective: Objective,
        lessons: &[&Lesson<<F::Game as Game>::Position>],
        largest_batch: u32,
        rate: impl Fn(f64) -> f32,
    ) -> Tally {
        let (mut tally, mut rest) = (Tally::default(), lessons);
        while !rest.is_empty() {
            let size =
                (FIRST_BATCH + self.seen / LESSONS_SEEN_PER_BATCH_SLOT).min(largest_batch.into());
            let rate = rate(1.0 - rest.len() as f64 / lessons.len() as f64);
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(size as usize));

            let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
            let used = shares.len();
            let study = |(share, gradient): (&[&Lesson<_>], &mut Gradient)| {
                gradient.clear();
                let mut student = Student::new(set, &self.weights, objective, gradient);
                for (place, lesson) in share.iter().enumerate() {
                    look_ahead(&share[place..]);
                    student.study(lesson);
                }
                student.tally
            };
            let tallies: Vec<Tally> = shares.zip(&mut self.gradients).map(study).collect();
            tallies.into_iter().for_each(|share| tally += share);
            self.optimiser.step(&mut self.weights, &self.gradients[..used], rate);
            self.seen += batch.len() as u64;
        }
        tally
    }
}

/// Shuffled lessons lie far apart in memory, so the next ones are loaded early.
#[inline(always)]
fn look_ahead<P>(lessons: &[&Lesson<P>]) {
    if let [_, next, _, later, ..] = *lessons {
        next.leaves.iter().for_each(prefetch);
        prefetch(&later.position);
        prefetch(&later.leaves);
    }
}
