//! A training's rounds, from its first weights to its model.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kifuforge_game::{FeatureSet, Tactics};
use kifuforge_model::Model;
use kifuforge_store::Digest;
use rand::seq::SliceRandom;

use crate::checkpoint::{self, RunState};
use crate::curve::CurveFile;
use crate::feed::Feed;
use crate::learner::Learner;
use crate::objective::{LossSum, Objective};
use crate::parallel;
use crate::seeds::{Purpose, generator};
use crate::{Disagreement, Metrics, Progress, Recipe, TrainError, Trained, Training, fit_margins};

/// A kill loses at most about this much work.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

/// Batches start this small and grow with what has been learned, so that the start of a run,
/// and a small dataset, get enough steps.
const FIRST_BATCH: u64 = 32;
const SAMPLES_SEEN_PER_BATCH_SLOT: u64 = 128;

impl<F: FeatureSet<Game: Tactics>> Training<'_, F> {
    /// Trains, and calls `report` after each round.
    // Never inlined, so that a crate takes it from one beneath that has compiled it already.
    #[inline(never)]
    pub fn run(&self, report: &mut (dyn FnMut(Progress) + Send)) -> Result<Trained<F>, TrainError> {
        let mut outcome = Err(TrainError::Interrupted);
        parallel::in_pool(&mut || {
            outcome = Run::new(self).and_then(|run| run.finish(report));
        });
        outcome
    }
}

/// A training under way.
struct Run<'a, F: FeatureSet<Game: Tactics>> {
    training: &'a Training<'a, F>,
    /// The recipe, with the features that are really used.
    recipe: Recipe<F::Layout>,
    feed: Feed<'a, F::Game>,
    learner: Box<dyn Learner<F>>,
    /// Scores with the model that the weights are a correction to, if they are one.
    base: Option<F::Evaluator>,
    state: RunState,
}

impl<'a, F: FeatureSet<Game: Tactics>> Run<'a, F> {
    fn new(training: &'a Training<'a, F>) -> Result<Self, TrainError> {
        let Training { dataset, recipe, seed, init, solver, .. } = *training;
        let recipe = init.map_or_else(|| recipe.clone(), |init| recipe.fitted_to(init));
        let learner = recipe.learner(init, seed)?;
        let feed = Feed::new(dataset, &recipe, seed, solver, &training.stop)?;

        // The names of the sources count here, as a recipe may weigh them.
        let job = (recipe.to_toml(), dataset.try_digest()?, seed, init.map(Model::digest));
        let job = Digest::of(&serde_json::to_vec(&job).expect("a job is plain data"));
        let state = RunState { job, rounds_done: 0, samples_seen: 0, metrics: Metrics::default() };
        Ok(Run {
            training,
            recipe,
            feed,
            base: learner.base().map(Model::evaluator),
            learner,
            state,
        })
    }

    fn finish(mut self, report: &mut dyn FnMut(Progress)) -> Result<Trained<F>, TrainError> {
        let Training { checkpoint, ref stop, .. } = *self.training;
        if let Some(path) = checkpoint.filter(|path| path.exists()) {
            self.state = checkpoint::load(path, self.state.job, self.learner.floats())?;
            self.learner.floats_were_loaded();
        }
        let validation = self.feed.validation(&self.recipe);

        let (mut model, mut evaluator) = self.freeze()?;
        let (mut saved, curve) = (Instant::now(), checkpoint.map(CurveFile::beside));
        for round in self.state.rounds_done..self.feed.schedule.rounds.len() {
            if let Some(path) = checkpoint
                && (stop.is_requested() || saved.elapsed() > CHECKPOINT_INTERVAL)
            {
                checkpoint::save(path, &self.state, &self.learner.floats())?;
                saved = Instant::now();
            }
            if stop.is_requested() {
                return Err(TrainError::Interrupted);
            }
            let loss = self.learn_round(round, evaluator)?;
            (model, evaluator) = self.freeze()?;
            let done = self.feed.schedule.progress(round, 1.0);
            // Early on, a fine-tuned model may still be far from its new labels.
            if done > 0.25 && loss.is_far_above_baseline() {
                return Err(self.diverged("the loss is far above that of zero weights"));
            }
            self.state.rounds_done = round + 1;
            if self.feed.schedule.validates_after(round) {
                let point =
                    validation.measure(&evaluator, self.state.samples_seen, loss.mean_loss());
                self.state.metrics.points.push(point);
                let progress = Progress { done, metrics: &self.state.metrics };
                curve.iter().for_each(|curve| curve.write(&progress));
            }
            report(Progress { done, metrics: &self.state.metrics });
        }
        self.into_trained(model, &evaluator)
    }

    /// Makes the weights a model, and gives its evaluator too.
    fn freeze(&self) -> Result<(Model<F>, Arc<F::Evaluator>), TrainError> {
        let model = self.learner.freeze().map_err(|symptom| self.diverged(symptom))?;
        let evaluator = Arc::new(model.evaluator());
        Ok((model, evaluator))
    }

    fn learn_round(
        &mut self,
        round: usize,
        evaluator: Arc<F::Evaluator>,
    ) -> Result<LossSum, TrainError> {
        let Training { seed, init, .. } = *self.training;
        let groups = self.feed.samples_of(round, &self.recipe, evaluator, self.base.as_ref())?;
        let mut samples: Vec<_> = groups.iter().flatten().collect();
        samples.shuffle(&mut generator(seed, Purpose::SampleOrder, round as u64));

        let (optimiser, objective) = (&self.recipe.optimiser, Objective::of(&self.recipe));
        // A network that is added to a linear model has all to learn.
        let is_tuned =
            init.is_some_and(|init| init.network().is_some() == self.recipe.network.is_some());
        let first_rate =
            optimiser.learning_rate * if is_tuned { optimiser.fine_tuning } else { 1.0 };
        let (seen, mut rest, mut losses) = (&mut self.state.samples_seen, &samples[..], Vec::new());
        while !rest.is_empty() {
            let size =
                (FIRST_BATCH + *seen / SAMPLES_SEEN_PER_BATCH_SLOT).min(optimiser.batch.into());
            let share = 1.0 - rest.len() as f64 / samples.len() as f64;
            let learning_rate = self.feed.schedule.learning_rate(first_rate, round, share);
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(size as usize));
            losses.push(self.learner.step(batch, objective, learning_rate));
            *seen += batch.len() as u64;
        }
        parallel::for_each(groups.into_iter(), drop);
        Ok(losses.into_iter().sum())
    }

    fn diverged(&self, symptom: &'static str) -> TrainError {
        TrainError::Diverged { positions: self.state.samples_seen, symptom }
    }

    fn into_trained(
        self,
        mut model: Model<F>,
        evaluator: &Arc<F::Evaluator>,
    ) -> Result<Trained<F>, TrainError> {
        let RunState { samples_seen, mut metrics, .. } = self.state;
        if samples_seen == 0 {
            return Err(TrainError::NothingToLearn);
        }
        let selectivity = &self.recipe.selectivity;
        metrics.coverage = self.learner.coverage();
        metrics.disagreements = Disagreement::widest(evaluator, self.feed.held_out(&self.recipe));

        let sample = self.feed.for_margins(selectivity.games);
        model.margins = fit_margins(evaluator, &sample, selectivity.depth);

        let provenance = &mut model.provenance;
        provenance.recipe = Some(self.recipe.to_toml());
        provenance.inputs = vec![self.feed.input()];
        provenance.init = self.training.init.map(Model::digest);
        provenance.seed = Some(self.training.seed);
        provenance.version = Some(env!("CARGO_PKG_VERSION").to_owned());
        provenance.metrics = metrics.last_by_name();
        Ok(Trained {
            model,
            metrics,
            positions: samples_seen,
            repeated_games: self.feed.repeated_games,
        })
    }
}
