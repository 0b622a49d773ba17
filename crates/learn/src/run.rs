//! A training's rounds, from its first weights to its model.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kifuforge_game::{FeatureSet, Game, Tactics};
use kifuforge_model::{Input, Model};
use kifuforge_search::Searcher;
use kifuforge_store::{Digest, FormatError};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::checkpoint::{self, Milestone};
use crate::course::Course;
use crate::learner::Learner;
use crate::lesson::Lesson;
use crate::recipe::Knots;
use crate::repeats::Repeats;
use crate::seeds::{Purpose, generator};
use crate::study::{Objective, Tally};
use crate::tutor::{Class, Tutor, Walk};
use crate::validation::Validation;
use crate::weights::{FloatWeights, sum_by_phase};
use crate::{Disagreement, Metrics, Progress, Recipe, TrainError, Trained, Training, fit_margins};

/// A kill loses at most about this much work.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

/// A round's games are searched in so many groups, whatever the number of threads.
const CLASSES: usize = 48;

/// More held-out games than this would cost time and tell no more.
const MOST_VALIDATION_GAMES: usize = 3000;

/// A training under way, with rows of `K` values.
pub(crate) struct Run<'a, F: FeatureSet<Game: Tactics>, const K: usize> {
    training: &'a Training<'a, F>,
    /// The recipe, with the features that are really used.
    recipe: Recipe<F::Layout>,
    game_weights: Vec<f32>,
    held_out: Vec<usize>,
    repeated_games: usize,
    course: Course,
    repeats: Repeats,
    learner: Learner<K>,
    /// The model that the weights are a correction to, if they are one.
    base: Option<(&'a Model<F>, F::Evaluator)>,
    /// The weights as they were after the last round.
    model: Model<F>,
    input: Input,
    milestone: Milestone,
}

impl<'a, F: FeatureSet<Game: Tactics>, const K: usize> Run<'a, F, K> {
    pub(crate) fn new(training: &'a Training<'a, F>) -> Result<Self, TrainError> {
        let Training { dataset, seed, init, .. } = *training;
        let mut recipe = training.recipe.clone();
        if let Some(init) = init {
            recipe.features = init.layout().clone();
            let own = init.provenance.recipe.as_deref().and_then(Knots::of_recipe);
            recipe.phases = own.unwrap_or(recipe.phases);
        }
        let game_weights = recipe.teachers.weigh(dataset)?;
        let chosen: Vec<usize> =
            (0..dataset.len()).filter(|&game| game_weights[game] > 0.0).collect();
        let parts = recipe.validation.divide(dataset, chosen, seed)?;
        let repeats = Repeats::count(dataset, &parts.training, recipe.optimiser.thinning as f32);
        let length = dataset.positions() as f64 / dataset.len().max(1) as f64;

        let unusable = |cause| TrainError::Features(FormatError::content(cause));
        let set = F::new(&recipe.features).map_err(unusable)?;
        let mut weights = match init {
            Some(_) => FloatWeights::<K>::new(&set, &recipe.phases),
            None => FloatWeights::at_prior(&set, &recipe.phases),
        };
        let base = init.filter(|init| init.weights().phases() != weights.phases());
        if let Some(init) = init.filter(|_| base.is_none()) {
            weights.start_from(init.weights());
        }
        let start = weights.quantised().ok_or_else(|| diverged(0, TOO_LARGE))?;

        let input = Input::new(dataset.digest(), dataset.len() as u64, dataset.positions() as u64);
        let job = (recipe.to_toml(), input.digest, seed, init.map(Model::digest));
        let job = Digest::of(&serde_json::to_vec(&job).expect("a job is plain data"));
        Ok(Run {
            training,
            course: Course::new(parts.training, length, &recipe.optimiser, seed),
            held_out: parts.distinct_validation,
            repeated_games: parts.repeated,
            learner: Learner::new(weights, recipe.optimiser.damping as f32),
            base: base.map(|base| (base, base.evaluator())),
            model: Model::new(recipe.features.clone(), start).map_err(TrainError::Features)?,
            milestone: Milestone {
                job,
                rounds_done: 0,
                lessons_seen: 0,
                metrics: Metrics::default(),
            },
            recipe,
            game_weights,
            repeats,
            input,
        })
    }

    pub(crate) fn finish(
        mut self,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Trained<F>, TrainError> {
        let Training { dataset, solver, checkpoint, ref stop, .. } = *self.training;
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            self.milestone = checkpoint::load(path, self.milestone.job, &mut self.learner)?;
        }
        let stride = self.held_out.len().div_ceil(MOST_VALIDATION_GAMES).max(1);
        let held_out = self.held_out.iter().step_by(stride).map(|&game| dataset.record(game));
        let validation = Validation::new(held_out.collect(), &self.recipe, solver);

        let mut evaluator = self.freeze()?;
        let mut saved = Instant::now();
        for round in self.milestone.rounds_done..self.course.rounds.len() {
            if let Some(path) = checkpoint
                && (stop.is_requested() || saved.elapsed() > CHECKPOINT_INTERVAL)
            {
                checkpoint::save(path, &self.milestone, &self.learner)?;
                saved = Instant::now();
            }
            if stop.is_requested() {
                return Err(TrainError::Interrupted);
            }
            let tally = self.learn_round(round, evaluator);
            if self.learner.optimiser.has_overflowed() {
                return Err(diverged(self.learner.seen, "the gradients overflowed"));
            }
            let done = self.course.rounds[round].end as f64 / self.course.visits as f64;
            // Early on, a fine-tuned model may still be far from its new labels.
            if done > 0.25 && tally.is_hopeless() {
                return Err(diverged(
                    self.learner.seen,
                    "the loss is far above that of no weights",
                ));
            }
            evaluator = self.freeze()?;
            (self.milestone.rounds_done, self.milestone.lessons_seen) =
                (round + 1, self.learner.seen);
            if self.course.validates_after(round) {
                let point = validation.measure(&evaluator, self.learner.seen, tally.mean_loss());
                self.milestone.metrics.points.push(point);
            }
            report(Progress { done, metrics: &self.milestone.metrics });
        }
        self.into_trained(&evaluator)
    }

    /// Makes the weights a model, and gives its evaluator.
    fn freeze(&mut self) -> Result<Arc<F::Evaluator>, TrainError> {
        let mut weights = self.learner.weights.quantised();
        if let Some((base, _)) = &self.base {
            weights = weights.and_then(|correction| sum_by_phase(base.weights(), &correction));
        }
        let weights = weights.ok_or_else(|| diverged(self.learner.seen, TOO_LARGE))?;
        self.model = self.model.with_weights(weights).map_err(TrainError::Features)?;
        Ok(Arc::new(self.model.evaluator()))
    }

    fn learn_round(&mut self, round: usize, evaluator: Arc<F::Evaluator>) -> Tally {
        let Training { seed, init, .. } = *self.training;
        let groups = self.lessons_of(round, evaluator);
        let mut lessons: Vec<_> = groups.iter().flatten().collect();
        lessons.shuffle(&mut generator(seed, Purpose::LessonOrder, round as u64));

        let (plan, visits) = (&self.recipe.optimiser, &self.course.rounds[round]);
        let first_rate = plan.rate * init.map_or(1.0, |_| plan.fine_tuning);
        let rate = |share: f64| {
            let done =
                (visits.start as f64 + share * visits.len() as f64) / self.course.visits as f64;
            (first_rate * (1.0 - done * (1.0 - plan.decay))) as f32
        };
        let (set, objective) = (self.model.features(), Objective::of(&self.recipe));
        let tally = self.learner.learn(set, objective, &lessons, plan.batch, rate);
        groups.into_par_iter().for_each(drop);
        tally
    }

    fn lessons_of(
        &mut self,
        round: usize,
        evaluator: Arc<F::Evaluator>,
    ) -> Vec<Vec<Lesson<<F::Game as Game>::Position>>> {
        let Training { dataset, seed, solver, .. } = *self.training;
        let games = self.course.games_of(round);
        let (recipe, base) = (&self.recipe, self.base.as_ref().map(|(_, evaluator)| evaluator));
        let walk = |&(visit, game): &(usize, usize)| {
            let random = generator(seed, Purpose::Lessons, visit as u64);
            Walk::new(dataset.record(game), self.game_weights[game], random, self.repeats.chances())
        };
        let class = |games: &[_]| {
            let searcher = Searcher::new(evaluator.clone());
            let tutor = Tutor { recipe, base, searcher, solver: solver() };
            Class::new(tutor, games.iter().map(walk).collect())
        };
        let mut classes: Vec<_> =
            games.par_chunks(games.len().div_ceil(CLASSES)).map(class).collect();
        for _ in 0..classes.iter().map(Class::turns).max().unwrap_or(0) {
            classes.par_iter_mut().with_max_len(1).for_each(Class::advance);
        }
        classes.into_par_iter().map(Class::finish).collect()
    }

    fn into_trained(self, evaluator: &Arc<F::Evaluator>) -> Result<Trained<F>, TrainError> {
        let (mut model, mut metrics) = (self.model, self.milestone.metrics);
        if self.learner.seen == 0 {
            return Err(TrainError::NothingToLearn);
        }
        let (dataset, selectivity) = (self.training.dataset, &self.recipe.selectivity);
        let coverage = |table| self.learner.optimiser.coverage(table);
        metrics.coverage = model.features().tables().iter().map(coverage).collect();
        let held_out = self
            .held_out
            .iter()
            .map(|&game| self.recipe.teachers.mark_untaught(dataset.record(game)));
        metrics.disagreements = Disagreement::widest(evaluator, held_out);

        let sample = self.held_out.into_iter().chain(0..dataset.len()).take(selectivity.games);
        let sample: Vec<_> = sample.map(|game| dataset.record(game)).collect();
        model.margins = fit_margins(evaluator, &sample, selectivity.depth);

        let provenance = &mut model.provenance;
        provenance.recipe = Some(self.recipe.to_toml());
        provenance.inputs = vec![self.input];
        provenance.init = self.training.init.map(Model::digest);
        if let Some(last) = metrics.points.last().map(|point| &point.validation) {
            let named = [
                ("agreement", last.agreement),
                ("loss", last.loss),
                ("value_error", last.value_error),
            ];
            provenance.metrics =
                named.iter().filter_map(|&(name, value)| Some((name.into(), value?))).collect();
        }
        Ok(Trained {
            model,
            metrics,
            positions: self.learner.seen,
            repeated_games: self.repeated_games,
        })
    }
}

const TOO_LARGE: &str = "a weight no longer fits the model's 16 bits";

fn diverged(positions: u64, symptom: &'static str) -> TrainError {
    TrainError::Diverged { positions, symptom }
}
