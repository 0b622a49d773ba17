//! The data of a training: what is chosen, what is held out, and the samples of each round.

use std::collections::BTreeMap;
use std::sync::Arc;

use kifuforge_dataset::{Dataset, Drawn, Shuffled, TeachersError};
use kifuforge_game::{Evaluator, Record, Recorder, ScoredPosition, Stop, Tactics};
use kifuforge_model::Input;
use kifuforge_search::Searcher;

use crate::repeats::Repeats;
use crate::sample::Sample;
use crate::sampler::{Group, Replay, Sampler, Scratch};
use crate::schedule::Schedule;
use crate::seeds::{Purpose, generator};
use crate::training::SolverMaker;
use crate::validation::Validation;
use crate::{Recipe, TrainError, parallel};

/// A round's games are searched in this many groups, whatever the number of threads, and so are
/// its scored positions.
const GROUPS: usize = 48;

/// More held-out games than this would cost time and add no precision that matters.
const MOST_VALIDATION_GAMES: usize = 3000;

/// From how many scored positions those for ProbCut's margins are picked.
const MARGIN_CANDIDATES: u64 = 20_000;

/// In how many scored positions disagreements are looked for.
const DISAGREEMENT_SAMPLE: usize = 120;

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
    scored: Shuffled<G>,
    /// A sample of the scored positions, for the margins.
    candidates: Vec<ScoredPosition<G>>,
    input: Input,
}

impl<'a, G: Tactics> Feed<'a, G> {
    pub(crate) fn new<L>(
        dataset: &'a Dataset<G>,
        recipe: &Recipe<L>,
        seed: u64,
        solver: SolverMaker<'a, G>,
        stop: &Stop,
    ) -> Result<Self, TrainError> {
        let game_weights = recipe.teachers.weigh(dataset)?;
        let chosen: Vec<usize> =
            (0..dataset.len()).filter(|&game| game_weights[game] > 0.0).collect();
        let parts = recipe.validation.divide(dataset, chosen, seed)?;
        let repeats = Repeats::count(dataset, &parts.training, recipe.optimiser.thinning as f32);
        let played = dataset.positions() - dataset.scored.len() as usize;
        let length = played as f64 / dataset.len().max(1) as f64;

        let (teachers, share) = (&recipe.teachers, recipe.validation.share);
        let scored = Shuffled::unless_stopped(&dataset.scored, teachers, share, seed, stop)?;
        let mut scored = scored.ok_or(TrainError::Interrupted)?;
        if parts.training.is_empty() && scored.is_empty() && !dataset.scored.is_empty() {
            return Err(TeachersError::NoPositions.into());
        }
        let candidates = scored.draw(0..scored.len().min(MARGIN_CANDIDATES))?;
        let (games, positions) = (dataset.len() as u64, dataset.positions() as u64);
        Ok(Feed {
            schedule: Schedule::new(parts.training, length, scored.len(), &recipe.optimiser, seed),
            repeated_games: parts.repeated,
            dataset,
            solver,
            seed,
            game_weights,
            held_out: parts.distinct_validation,
            repeats,
            scored,
            candidates: candidates.iter().map(|drawn| drawn.scored).collect(),
            input: Input::new(dataset.content_digest()?, games, positions),
        })
    }

    /// What a model's provenance says of the data.
    pub(crate) fn input(&self) -> Input {
        self.input.clone()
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
        let mut scored = self.scored.draw(self.schedule.scored_of(round))?;
        let solver = self.solver;
        let sampler = || Sampler {
            recipe,
            base,
            searcher: Searcher::new(evaluator.clone()),
            solver: solver(),
            scratch: Scratch::default(),
        };

        let replay = |&(visit, game): &(usize, usize)| {
            let random = generator(self.seed, Purpose::Samples, visit as u64);
            let record = self.dataset.record(game);
            Replay::new(record, self.game_weights[game], random, self.repeats.chances())
        };
        let group = |games: &[_]| Group::new(sampler(), games.iter().map(replay).collect());
        let mut groups = parallel::map(in_groups(&games), group);
        self.warm_up(&*evaluator, &games);
        parallel::in_turns(&mut groups, Group::advance);
        let mut samples = parallel::map(groups.into_iter(), Group::finish);

        // Searches of one phase share their weights, which then stay in the processor's cache.
        if G::start().empties().is_some()
            && scored.iter().any(|drawn| drawn.scored.taught.is_some())
        {
            scored.sort_by_cached_key(|drawn| drawn.scored.game().ply());
        }
        let samples_of = |(number, group): (usize, &[Drawn<G>])| {
            let stream = (round * GROUPS + number) as u64;
            let (mut sampler, random) =
                (sampler(), &mut generator(self.seed, Purpose::ScoredSamples, stream));
            let mut samples = Vec::with_capacity(group.len());
            samples.extend(group.iter().filter_map(|drawn| sampler.scored(drawn, random)));
            samples
        };
        samples.extend(parallel::map(in_groups(&scored).enumerate(), samples_of));
        Ok(samples)
    }

    /// An evaluator may prepare the tables of a phase at their first use. All groups would reach
    /// that phase together and wait, so each thread first asks for other phases.
    fn warm_up(&self, evaluator: &impl Evaluator<G>, games: &[(usize, usize)]) {
        let Some(&(_, game)) = games.first() else { return };
        let mut positions = Vec::new();
        self.dataset.record(game).replay(|game, _| positions.push(game.clone()));
        positions.sort_by_key(G::key);
        parallel::map(positions.iter(), |game| evaluator.evaluate(game));
    }

    /// The validation set.
    pub(crate) fn validation<L: Sync>(&self, recipe: &Recipe<L>) -> Validation<G> {
        let stride = self.held_out.len().div_ceil(MOST_VALIDATION_GAMES).max(1);
        let held_out = self.held_out.iter().step_by(stride).map(|&game| self.dataset.record(game));
        Validation::new(held_out.collect(), self.scored.held_out(), recipe, self.solver)
    }

    /// The held-out games, and then the held-out scored positions as games of one move, in which
    /// to look for disagreements with the teacher.
    pub(crate) fn held_out<L>(&self, recipe: &Recipe<L>) -> impl Iterator<Item = Record<G>> {
        let game = |&game: &usize| recipe.teachers.mark_untaught(self.dataset.record(game));
        // They are in the input's order, which may be by phase, and only the first are looked at.
        let scored = self.scored.held_out();
        let scored = scored.iter().step_by(scored.len().div_ceil(DISAGREEMENT_SAMPLE).max(1));
        self.held_out.iter().map(game).chain(scored.filter_map(|s| one_move(s, s.taught?)))
    }

    /// Games that give up to `count` positions to each phase, to fit ProbCut's margins on: the
    /// held-out ones first, and scored positions where the games are too few.
    pub(crate) fn for_margins(&self, count: usize) -> Vec<Record<G>> {
        let games = self.held_out.iter().copied().chain(0..self.dataset.len());
        let mut games: Vec<_> = games.take(count).map(|game| self.dataset.record(game)).collect();
        let (missing, mut taken) = (count - games.len(), BTreeMap::<usize, usize>::new());
        for scored in self.candidates.iter().filter(|_| missing > 0) {
            let game = scored.game();
            let taken = taken.entry(game.ply() / G::PLIES_PER_PHASE).or_default();
            if let Some(mv) = game.moves().next().filter(|_| *taken < missing) {
                // The fit takes from each game the ply of a phase that the game's number gives.
                while games.len() % G::PLIES_PER_PHASE != game.ply() % G::PLIES_PER_PHASE {
                    games.push(scored.to_record());
                }
                games.extend(one_move(scored, mv));
                *taken += 1;
            }
        }
        games
    }
}

fn in_groups<T>(items: &[T]) -> std::slice::Chunks<'_, T> {
    items.chunks(items.len().div_ceil(GROUPS).max(1))
}

fn one_move<G: Tactics>(scored: &ScoredPosition<G>, mv: G::Move) -> Option<Record<G>> {
    let mut recorder = Recorder::new(scored.position);
    recorder.play(mv).ok()?;
    Some(recorder.finish(None))
}
