//! A training's rounds, from its first weights to its model.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kifuforge_game::{FeatureSet, Tactics};
use kifuforge_model::{Input, Model};
use kifuforge_store::{Digest, FormatError};
use rand::seq::SliceRandom;

use crate::checkpoint::{self, RunState};
use crate::feed::Feed;
use crate::learner::Learner;
use crate::objective::{LossSum, Objective};
use crate::parallel;
use crate::recipe::Knots;
use crate::seeds::{Purpose, generator};
use crate::weights::{FloatWeights, WIDE, sum_by_phase};
use crate::{Disagreement, Metrics, Progress, Recipe, TrainError, Trained, Training, fit_margins};

/// A kill loses at most about this much work.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

impl<F: FeatureSet<Game: Tactics>> Training<'_, F> {
    /// Trains, and calls `report` after each round.
    // Never inlined, so that a crate takes it from one beneath that has compiled it already.
    #[inline(never)]
    pub fn run(&self, report: &mut (dyn FnMut(Progress) + Send)) -> Result<Trained<F>, TrainError> {
        let mut outcome = Err(TrainError::Interrupted);
        parallel::in_pool(&mut || {
            outcome = if const { F::PHASES == 1 } {
                Run::<F, 1>::new(self).and_then(|run| run.finish(report))
            } else {
                Run::<F, WIDE>::new(self).and_then(|run| run.finish(report))
            };
        });
        outcome
    }
}

/// A training under way, with rows of `K` values.
struct Run<'a, F: FeatureSet<Game: Tactics>, const K: usize> {
    training: &'a Training<'a, F>,
    /// The recipe, with the features that are really used.
    recipe: Recipe<F::Layout>,
    feed: Feed<'a, F::Game>,
    learner: Learner<K>,
    /// The model that the weights are a correction to, if they are one.
    base: Option<(&'a Model<F>, F::Evaluator)>,
    /// The weights as they were after the last round.
    model: Model<F>,
    input: Input,
    state: RunState,
}

impl<'a, F: FeatureSet<Game: Tactics>, const K: usize> Run<'a, F, K> {
    fn new(training: &'a Training<'a, F>) -> Result<Self, TrainError> {
        let Training { dataset, seed, init, solver, .. } = *training;
        let mut recipe = training.recipe.clone();
        if let Some(init) = init {
            recipe.features = init.layout().clone();
            let own = init.provenance.recipe.as_deref().and_then(Knots::of_recipe);
            recipe.phases = own.unwrap_or(recipe.phases);
        }
        let feed = Feed::new(dataset, &recipe, seed, solver)?;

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

        let input = feed.input();
        let job = (recipe.to_toml(), input.digest, seed, init.map(Model::digest));
        let job = Digest::of(&serde_json::to_vec(&job).expect("a job is plain data"));
        Ok(Run {
            training,
            feed,
            learner: Learner::new(weights, recipe.optimiser.damping as f32),
            base: base.map(|base| (base, base.evaluator())),
            model: Model::new(recipe.features.clone(), start).map_err(TrainError::Features)?,
            state: RunState { job, rounds_done: 0, samples_seen: 0, metrics: Metrics::default() },
            recipe,
            input,
        })
    }

    fn finish(mut self, report: &mut dyn FnMut(Progress)) -> Result<Trained<F>, TrainError> {
        let Training { checkpoint, ref stop, .. } = *self.training;
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            self.state = checkpoint::load(path, self.state.job, &mut self.learner)?;
        }
        let validation = self.feed.validation(&self.recipe);

        let mut evaluator = self.freeze()?;
        let mut saved = Instant::now();
        for round in self.state.rounds_done..self.feed.schedule.rounds.len() {
            if let Some(path) = checkpoint
                && (stop.is_requested() || saved.elapsed() > CHECKPOINT_INTERVAL)
            {
                checkpoint::save(path, &self.state, &self.learner)?;
                saved = Instant::now();
            }
            if stop.is_requested() {
                return Err(TrainError::Interrupted);
            }
            let loss = self.learn_round(round, evaluator)?;
            if self.learner.optimiser.has_overflowed() {
                return Err(diverged(self.learner.seen, "the gradients overflowed"));
            }
            let done = self.feed.schedule.progress(round, 1.0);
            // Early on, a fine-tuned model may still be far from its new labels.
            if done > 0.25 && loss.is_far_above_baseline() {
                return Err(diverged(
                    self.learner.seen,
                    "the loss is far above that of zero weights",
                ));
            }
            evaluator = self.freeze()?;
            (self.state.rounds_done, self.state.samples_seen) = (round + 1, self.learner.seen);
            if self.feed.schedule.validates_after(round) {
                let point = validation.measure(&evaluator, self.learner.seen, loss.mean_loss());
                self.state.metrics.points.push(point);
            }
            report(Progress { done, metrics: &self.state.metrics });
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

    fn learn_round(
        &mut self,
        round: usize,
        evaluator: Arc<F::Evaluator>,
    ) -> Result<LossSum, TrainError> {
        let Training { seed, init, .. } = *self.training;
        let base = self.base.as_ref().map(|(_, evaluator)| evaluator);
        let groups = self.feed.samples_of(round, &self.recipe, evaluator, base)?;
        let mut samples: Vec<_> = groups.iter().flatten().collect();
        samples.shuffle(&mut generator(seed, Purpose::SampleOrder, round as u64));

        let optimiser = &self.recipe.optimiser;
        let first_rate = optimiser.learning_rate * init.map_or(1.0, |_| optimiser.fine_tuning);
        let learning_rate = |share| self.feed.schedule.learning_rate(first_rate, round, share);
        let (set, objective) = (self.model.features(), Objective::of(&self.recipe));
        let loss = self.learner.learn(set, objective, &samples, optimiser.batch, learning_rate);
        parallel::for_each(groups.into_iter(), drop);
        Ok(loss)
    }

    fn into_trained(self, evaluator: &Arc<F::Evaluator>) -> Result<Trained<F>, TrainError> {
        let (mut model, mut metrics) = (self.model, self.state.metrics);
        if self.learner.seen == 0 {
            return Err(TrainError::NothingToLearn);
        }
        let selectivity = &self.recipe.selectivity;
        let coverage = |table| self.learner.optimiser.coverage(table);
        metrics.coverage = model.features().tables().iter().map(coverage).collect();
        metrics.disagreements = Disagreement::widest(evaluator, self.feed.held_out(&self.recipe));

        let sample = self.feed.for_margins(selectivity.games);
        model.margins = fit_margins(evaluator, &sample, selectivity.depth);

        let provenance = &mut model.provenance;
        provenance.recipe = Some(self.recipe.to_toml());
        provenance.inputs = vec![self.input];
        provenance.init = self.training.init.map(Model::digest);
        provenance.metrics = metrics.last_by_name();
        Ok(Trained {
            model,
            metrics,
            positions: self.learner.seen,
            repeated_games: self.feed.repeated_games,
        })
    }
}

const TOO_LARGE: &str = "a weight no longer fits the model's 16 bits";

fn diverged(positions: u64, symptom: &'static str) -> TrainError {
    TrainError::Diverged { positions, symptom }
}
