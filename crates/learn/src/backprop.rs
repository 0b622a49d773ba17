//! The forward and backward pass: from a sample to its loss and its gradient.

use std::ops::Range;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Feature, FeatureSet, Game};

use crate::gradient::Gradient;
use crate::loss::huber;
use crate::objective::{LossSum, Objective};
use crate::sample::Sample;
use crate::weights::FloatWeights;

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
    slopes: Vec<f32>,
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
        let (loss, features, leaves, slopes) = Default::default();
        Backprop { set, weights, objective, gradient, loss, features, leaves, slopes }
    }

    /// Adds the gradient of `sample`.
    pub(crate) fn add_sample(&mut self, sample: &Sample<Position<F>>) {
        accelerated(
            #[inline(always)]
            || {
                // All features come first, so that their weights load while others are found.
                let position = self.extract(sample);
                if !self.leaves.is_empty() {
                    self.compare(sample.weight * self.objective.comparison_weight);
                }
                if let Some(label) = sample.label {
                    self.regress(&position, label, sample.weight * self.objective.value_weight);
                }
                self.loss.samples += 1;
            },
        );
    }

    /// Nudges the weights so that the teacher's move outscores each alternative.
    #[inline(always)]
    fn compare(&mut self, weight: f32) {
        let Objective { loss: function, temperature, negligible, .. } = self.objective;
        let (leaves, mut slopes) =
            (std::mem::take(&mut self.leaves), std::mem::take(&mut self.slopes));
        let (teacher, alternatives) = (&leaves[0], &leaves[1..]);

        let score = self.score(teacher);
        slopes.clear();
        for alternative in alternatives {
            slopes.push((self.score(alternative) - score) / temperature);
        }
        self.loss.add(weight, function.slopes(&mut slopes), function.baseline(alternatives.len()));

        let mut lift = 0.0;
        for (alternative, &slope) in alternatives.iter().zip(&slopes) {
            if slope >= negligible {
                self.add(alternative, weight * slope / temperature);
                lift += slope;
            }
        }
        self.add(teacher, -weight * lift / temperature);
        (self.leaves, self.slopes) = (leaves, slopes);
    }

    /// Nudges the weights so that the position's score nears its label.
    #[inline(always)]
    fn regress(&mut self, position: &Extracted, label: f32, weight: f32) {
        let (loss, slope) = huber(self.score(position) - label, self.objective.clamp);
        self.loss.add(weight, loss, huber(label, self.objective.clamp).0);
        self.add(position, weight * slope);
    }

    #[inline(always)]
    fn score(&self, position: &Extracted) -> f32 {
        position.fixed
            + position.sign
                * self.weights.score(&self.features[position.features.clone()], position.phase)
    }

    #[inline(always)]
    fn add(&mut self, position: &Extracted, slope: f32) {
        self.gradient.add(
            &self.features[position.features.clone()],
            position.phase,
            position.sign * slope,
        );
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
        if sample.label.is_some() {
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
