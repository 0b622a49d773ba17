//! The forward and backward pass: from a sample to its loss and its gradient.

use std::ops::Range;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Feature, FeatureSet, Game};

use super::gradient::Gradient;
use super::weights::FloatWeights;
use crate::objective::{LossSum, Objective};
use crate::sample::Sample;

type Position<F> = <<F as FeatureSet>::Game as Game>::Position;

/// Accumulates the gradient of a part of a batch. Each thread has one.
pub(crate) struct Backprop<'a, F, const K: usize> {
    set: &'a F,
    weights: &'a FloatWeights<K>,
    objective: Objective,
    gradient: &'a mut Gradient,
    pub(crate) loss: LossSum,
    /// The features of all positions of the current sample, end to end.
    features: Vec<Feature>,
    leaves: Vec<Extracted>,
    scores: Vec<f32>,
}

/// A position whose features have been extracted.
#[derive(Clone)]
struct Extracted {
    features: Range<usize>,
    phase: usize,
    sign: f32,
    fixed: f32,
}

impl<'a, F: FeatureSet, const K: usize> Backprop<'a, F, K> {
    pub(crate) fn new(
        set: &'a F,
        weights: &'a FloatWeights<K>,
        objective: Objective,
        gradient: &'a mut Gradient,
    ) -> Self {
        let (loss, features, leaves, scores) = Default::default();
        Backprop { set, weights, objective, gradient, loss, features, leaves, scores }
    }

    /// Adds the gradient of `sample`.
    pub(crate) fn add_sample(&mut self, sample: &Sample<Position<F>>) {
        accelerated(
            #[inline(always)]
            || {
                // All features come first, so that their weights load while others are found.
                let position = self.extract(sample);
                self.compare(sample);
                if sample.has_value() {
                    let slope =
                        self.objective.regress(sample, self.score(&position), &mut self.loss);
                    self.gradient.add(&self.features[position.features], position.phase, slope);
                }
                self.loss.samples += 1;
            },
        );
    }

    /// Nudges the weights so that the teacher's move outscores each alternative.
    #[inline(always)]
    fn compare(&mut self, sample: &Sample<Position<F>>) {
        self.scores.clear();
        for leaf in &self.leaves {
            self.scores.push(self.score(leaf));
        }
        self.objective.compare(
            sample,
            &mut self.scores,
            &mut self.loss,
            #[inline(always)]
            |leaf, slope| {
                let Extracted { features, phase, sign, .. } = self.leaves[leaf].clone();
                self.gradient.add(&self.features[features], phase, sign * slope);
            },
        );
    }

    #[inline(always)]
    fn score(&self, position: &Extracted) -> f32 {
        position.fixed
            + position.sign
                * self.weights.score(&self.features[position.features.clone()], position.phase)
    }

    /// Extracts the features of the sample's leaves, and of its own position if that has a label.
    #[inline(always)]
    fn extract(&mut self, sample: &Sample<Position<F>>) -> Extracted {
        self.features.clear();
        self.leaves.clear();
        for leaf in &sample.leaves {
            let first = self.features.len();
            if let Some(position) = &leaf.position {
                self.set.extract_leaf(&sample.position, position, &mut self.features);
            }
            let phase = leaf.position.as_ref().map_or(0, F::phase);
            let features = self.completed(first);
            self.leaves.push(Extracted { features, phase, sign: leaf.sign, fixed: leaf.fixed });
        }
        let first = self.features.len();
        if sample.has_value() {
            self.set.extract(&sample.position, &mut self.features);
        }
        Extracted {
            features: self.completed(first),
            phase: F::phase(&sample.position),
            sign: 1.0,
            fixed: 0.0,
        }
    }

    #[inline(always)]
    fn completed(&mut self, first: usize) -> Range<usize> {
        self.weights.complete(&mut self.features, first);
        first..self.features.len()
    }
}

#[cfg(test)]
mod tests;
