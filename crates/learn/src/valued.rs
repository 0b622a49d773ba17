//! The samples of the value term, for a trainer outside of this crate.

use std::ops::ControlFlow;
use std::sync::Arc;

use kifuforge_game::{FeatureSet, Game, Tactics};
use kifuforge_model::Model;
use rand::seq::SliceRandom;

use crate::feed::Feed;
use crate::seeds::{Purpose, generator};
use crate::{TrainError, Training};

/// A position and what it should score, for the side to move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Valued<P> {
    /// The position.
    pub position: P,
    /// Its label, in the game's unit.
    pub label: Option<f32>,
    /// 1 for a win, ½ for a draw and 0 for a loss. Absent unless the recipe uses results.
    pub result: Option<f32>,
    /// How much it counts.
    pub weight: f32,
}

/// Takes the samples of a round.
type Take<'a, G> = &'a mut dyn FnMut(&[Valued<<G as Game>::Position>]) -> ControlFlow<()>;

impl<F: FeatureSet<Game: Tactics>> Training<'_, F> {
    /// The model that this training would start from.
    pub fn untrained(&self) -> Result<Model<F>, TrainError> {
        self.init.map_or_else(|| self.recipe.untrained(), |init| Ok(init.clone()))
    }

    /// Gives `take` the shuffled samples of each round, as a training without the comparison term
    /// would learn them. Nothing is learned.
    #[inline(never)]
    pub fn each_round(&self, take: Take<F::Game>) -> Result<(), TrainError> {
        let mut recipe = self.recipe.clone();
        (recipe.comparison.weight, recipe.value.weight) = (0.0, 1.0);
        let evaluator = Arc::new(self.untrained()?.evaluator());
        let mut feed = Feed::new(self.dataset, &recipe, self.seed, self.solver, &self.stop)?;
        let mut is_empty = true;
        for round in 0..feed.schedule.rounds.len() {
            let groups = feed.samples_of(round, &recipe, evaluator.clone(), None)?;
            let mut samples = Vec::from_iter(groups.into_iter().flatten().map(|it| Valued {
                position: it.position,
                label: it.label,
                result: it.result,
                weight: it.weight,
            }));
            samples.shuffle(&mut generator(self.seed, Purpose::SampleOrder, round as u64));
            is_empty &= samples.is_empty();
            if self.stop.is_requested() || take(&samples).is_break() {
                return Err(TrainError::Interrupted);
            }
        }
        if is_empty { Err(TrainError::NothingToLearn) } else { Ok(()) }
    }
}
