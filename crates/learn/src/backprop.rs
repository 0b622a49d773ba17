//! The heart of the learner: from a lesson to its gradient.

use std::ops::{AddAssign, Range};

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Feature, FeatureSet, Game};

use crate::gradient::Gradient;
use crate::lesson::Lesson;
use crate::loss::{Loss, huber};
use crate::recipe::Recipe;
use crate::weights::FloatWeights;

type Position<F> = <<F as FeatureSet>::Game as Game>::Position;

/// What is minimised: the comparison term and the value term, each with its weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    pub(crate) loss: Loss,
    pub(crate) temperature: f32,
    comparison_weight: f32,
    value_weight: f32,
    clamp: f32,
    /// An alternative whose slope is less than this is not worth the time to apply it.
    negligible: f32,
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
pub(crate) struct Tally {
    lessons: u64,
    loss: i128,
    /// The loss of a model that scores every position 0.
    loss_of_ignorance: i128,
}

impl Tally {
    const ONE: f32 = 65536.0;
    /// A round of terms this large still fits the sums.
    const MOST: f32 = 1e30;

    fn add(&mut self, weight: f32, loss: f32, loss_of_ignorance: f32) {
        let fixed = |loss: f32| (weight * loss * Tally::ONE).min(Tally::MOST) as i128;
        self.loss += fixed(loss);
        self.loss_of_ignorance += fixed(loss_of_ignorance);
    }

    pub(crate) fn mean_loss(&self) -> f64 {
        self.loss as f64 / f64::from(Tally::ONE) / self.lessons.max(1) as f64
    }

    /// Whether the weights did far worse than no weights would have, on enough lessons to tell.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.lessons >= 1000 && self.loss_of_ignorance > 0 && self.loss / 4 > self.loss_of_ignorance
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.lessons += other.lessons;
        self.loss += other.loss;
        self.loss_of_ignorance += other.loss_of_ignorance;
    }
}

/// Works out lessons against weights that stand still. Each thread has one.
pub(crate) struct Student<'a, F, const K: usize> {
    set: &'a F,
    weights: &'a FloatWeights<K>,
    objective: Objective,
    gradient: &'a mut Gradient,
    pub(crate) tally: Tally,
    /// The features of all positions of the current lesson, end to end.
    features: Vec<Feature>,
    leaves: Vec<Seen>,
    slopes: Vec<f32>,
}

/// A position whose features have been extracted.
#[derive(Clone)]
struct Seen {
    features: Range<usize>,
    phase: usize,
    sign: f32,
    fixed: f32,
}

impl<'a, F: FeatureSet, const K: usize> Student<'a, F, K> {
    pub(crate) fn new(
        set: &'a F,
        weights: &'a FloatWeights<K>,
        objective: Objective,
        gradient: &'a mut Gradient,
    ) -> Self {
        let (tally, features, leaves, slopes) = Default::default();
        Student { set, weights, objective, gradient, tally, features, leaves, slopes }
    }

    /// Adds the gradient of `lesson`.
    pub(crate) fn study(&mut self, lesson: &Lesson<Position<F>>) {
        accelerated(
            #[inline(always)]
            || {
                // All features come first, so that their weights load while others are found.
                let position = self.look_at(lesson);
                if !self.leaves.is_empty() {
                    self.compare(lesson.weight * self.objective.comparison_weight);
                }
                if let Some(label) = lesson.label {
                    self.regress(&position, label, lesson.weight * self.objective.value_weight);
                }
                self.tally.lessons += 1;
            },
        );
    }

    /// Nudges the weights so that the teacher's move outscores each alternative.
    #[inline(always)]
    fn compare(&mut self, weight: f32) {
        let Objective { loss, temperature, negligible, .. } = self.objective;
        let (leaves, mut slopes) =
            (std::mem::take(&mut self.leaves), std::mem::take(&mut self.slopes));
        let (teacher, alternatives) = (&leaves[0], &leaves[1..]);

        let score = self.score(teacher);
        slopes.clear();
        for alternative in alternatives {
            slopes.push((self.score(alternative) - score) / temperature);
        }
        self.tally.add(weight, loss.slopes(&mut slopes), loss.of_ignorance(alternatives.len()));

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
    fn regress(&mut self, position: &Seen, label: f32, weight: f32) {
        let (loss, slope) = huber(self.score(position) - label, self.objective.clamp);
        self.tally.add(weight, loss, huber(label, self.objective.clamp).0);
        self.add(position, weight * slope);
    }

    #[inline(always)]
    fn score(&self, seen: &Seen) -> f32 {
        seen.fixed
            + seen.sign * self.weights.score(&self.features[seen.features.clone()], seen.phase)
    }

    #[inline(always)]
    fn add(&mut self, seen: &Seen, slope: f32) {
        self.gradient.add(&self.features[seen.features.clone()], seen.phase, seen.sign * slope);
    }

    /// Extracts the features of the lesson's leaves, and of its own position if that has a label.
    #[inline(always)]
    fn look_at(&mut self, lesson: &Lesson<Position<F>>) -> Seen {
        self.features.clear();
        self.leaves.clear();
        for leaf in &lesson.leaves {
            let first = self.features.len();
            if let Some(position) = &leaf.position {
                self.set.extract_leaf(&lesson.position, position, &mut self.features);
            }
            let phase = leaf.position.as_ref().map_or(0, F::phase);
            let features = self.completed(first);
            self.leaves.push(Seen { features, phase, sign: leaf.sign, fixed: leaf.fixed });
        }
        let first = self.features.len();
        if lesson.label.is_some() {
            self.set.extract(&lesson.position, &mut self.features);
        }
        Seen {
            features: self.completed(first),
            phase: F::phase(&lesson.position),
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
