//! The data of a training: what is chosen, what is held out, and the samples of each round.

use std::sync::Arc;

use kifuforge_dataset::Dataset;
use kifuforge_game::{Evaluator, Record, Tactics};
use kifuforge_model::Input;
use kifuforge_search::Searcher;

use crate::repeats::Repeats;
use crate::sample::Sample;
use crate::sampler::{Group, Replay, Sampler};
use crate::schedule::Schedule;
use crate::seeds::{Purpose, generator};
use crate::training::SolverMaker;
use crate::validation::Validation;
use crate::{Recipe, TrainError, parallel};

/// A round's games are searched in this many groups, whatever the number of threads.
const GROUPS: usize = 48;

/// More held-out games than this would cost time and add no precision that matters.
const MOST_VALIDATION_GAMES: usize = 3000;

/// Gives a training its samples. They follow from the data, the recipe, the seed and the weights
/// at the start of the round, so a resumed run gets the same ones.
pub(crate) struct Feed<'a, G: Tactics> {
    /// The rounds, and the learning rate in each.
    pub(crate) schedule: Schedule,
    /// How many games repeat an earlier one.
    pub(crate) repeated_games: usize,
    dataset: &'a Dataset<G>,
    solver: SolverMaker<'a, G>,
    seed: u64,
    game_weights: Vec<f32>,
    held_out: Vec<usize>,
    repeats: Repeats,
}

impl<'a, G: Tactics> Feed<'a, G> {
    pub(crate) fn new<L>(
        dataset: &'a Dataset<G>,
        recipe: &Recipe<L>,
        seed: u64,
        solver: SolverMaker<'a, G>,
    ) -> Result<Self, TrainError> {
        let game_weights = recipe.teachers.weigh(dataset)?;
        let chosen: Vec<usize> =
            (0..dataset.len()).filter(|&game| game_weights[game] > 0.0).collect();
        let parts = recipe.validation.divide(dataset, chosen, seed)?;
        let repeats = Repeats::count(dataset, &parts.training, recipe.optimiser.thinning as f32);
        let length = dataset.positions() as f64 / dataset.len().max(1) as f64;
        Ok(Feed {
            schedule: Schedule::new(parts.training, length, &recipe.optimiser, seed),
            repeated_games: parts.repeated,
            dataset,
            solver,
            seed,
            game_weights,
            held_out: parts.distinct_validation,
            repeats,
        })
    }

    /// What a model's provenance says of the data. Its digest identifies them.
    pub(crate) fn input(&self) -> Input {
        let dataset = self.dataset;
        Input::new(dataset.digest(), dataset.len() as u64, dataset.positions() as u64)
    }

    /// The samples of `round` in groups, not yet shuffled. `base` is the model that the weights
    /// are a correction to, if they are one.
    pub(crate) fn samples_of<E: Evaluator<G>, L: Sync>(
        &mut self,
        round: usize,
        recipe: &Recipe<L>,
        evaluator: Arc<E>,
        base: Option<&E>,
    ) -> Result<Vec<Vec<Sample<G::Position>>>, TrainError> {
        let games = self.schedule.games_of(round);
        let replay = |&(visit, game): &(usize, usize)| {
            let random = generator(self.seed, Purpose::Samples, visit as u64);
            let record = self.dataset.record(game);
            Replay::new(record, self.game_weights[game], random, self.repeats.chances())
        };
        let group = |games: &[_]| {
            let searcher = Searcher::new(evaluator.clone());
            let sampler = Sampler { recipe, base, searcher, solver: (self.solver)() };
            Group::new(sampler, games.iter().map(replay).collect())
        };
        let mut groups = parallel::map(games.chunks(games.len().div_ceil(GROUPS)), group);
        for _ in 0..groups.iter().map(Group::turns).max().unwrap_or(0) {
            parallel::for_each(groups.iter_mut(), Group::advance);
        }
        Ok(parallel::map(groups.into_iter(), Group::finish))
    }

    /// The validation set.
    pub(crate) fn validation<L: Sync>(&self, recipe: &Recipe<L>) -> Validation<G> {
        let stride = self.held_out.len().div_ceil(MOST_VALIDATION_GAMES).max(1);
        let held_out = self.held_out.iter().step_by(stride).map(|&game| self.dataset.record(game));
        Validation::new(held_out.collect(), recipe, self.solver)
    }

    /// The held-out games, in which to look for disagreements with the teacher.
    pub(crate) fn held_out<L>(&self, recipe: &Recipe<L>) -> impl Iterator<Item = Record<G>> {
        self.held_out.iter().map(|&game| recipe.teachers.mark_untaught(self.dataset.record(game)))
    }

    /// Up to `count` games to fit ProbCut's margins on, the held-out ones first.
    pub(crate) fn for_margins(&self, count: usize) -> Vec<Record<G>> {
        let games = self.held_out.iter().copied().chain(0..self.dataset.len());
        games.take(count).map(|game| self.dataset.record(game)).collect()
    }
}
