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

/// Takes a batch.
type Take<'a, G> = &'a mut dyn FnMut(&[Valued<<G as Game>::Position>]) -> ControlFlow<()>;

impl<F: FeatureSet<Game: Tactics>> Training<'_, F> {
    /// The model that this training would start from.
    pub fn untrained(&self) -> Result<Model<F>, TrainError> {
        self.init.map_or_else(|| self.recipe.untrained(), |init| Ok(init.clone()))
    }

    /// Gives `take` the shuffled samples, as a training without the comparison term would learn
    /// them. Each batch but the last has this `size`, which is above 0. Nothing is learned.
    #[inline(never)]
    pub fn each_batch(&self, size: usize, take: Take<F::Game>) -> Result<(), TrainError> {
        let mut recipe = self.recipe.clone();
        (recipe.comparison.weight, recipe.value.weight) = (0.0, 1.0);
        let evaluator = Arc::new(self.untrained()?.evaluator());
        let mut feed = Feed::new(self.dataset, &recipe, self.seed, self.solver, &self.stop)?;
        let (mut waiting, mut is_empty) = (Vec::new(), true);
        let rounds = feed.schedule.rounds.len();
        for round in 0..rounds {
            let groups = feed.samples_of(round, &recipe, evaluator.clone(), None)?;
            waiting.extend(groups.into_iter().flatten().map(|it| Valued {
                position: it.position,
                label: it.label,
                result: it.result,
                weight: it.weight,
            }));
            waiting.shuffle(&mut generator(self.seed, Purpose::SampleOrder, round as u64));
            is_empty &= waiting.is_empty();
            let kept = if round + 1 < rounds { waiting.len() % size } else { 0 };
            if self.stop.is_requested()
                || waiting[kept..].chunks(size).try_for_each(&mut *take).is_break()
            {
                return Err(TrainError::Interrupted);
            }
            waiting.truncate(kept);
        }
        if is_empty { Err(TrainError::NothingToLearn) } else { Ok(()) }
    }
}
