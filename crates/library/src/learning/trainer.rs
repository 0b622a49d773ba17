use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use kifuforge_dataset::Teachers;
use kifuforge_learn::{TrainError, Training};
use kifuforge_model::TrainingFiles;
use kifuforge_store::FileError;

use super::recipe::Recipe;
use super::trained::Trained;
use super::trial::Trial;
use super::warnings::{warn_if_dead, warn_of_other_shape, warn_of_unused};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Companions, Destination, Kind, check_plain, check_unnamed};
use crate::games::{GameName, Kit, ModelOf, RecipeOf, with_game};
use crate::inputs::{Inputs, TypedDataset, entries};
use crate::models::{Model, ModelRef};
use crate::pages::Report;
use crate::setters::setters;
use crate::teachers::overlay;
use crate::text::count;

/// The steps in which progress is counted.
const STEPS: u64 = 1000;

/// After a training on fewer positions, a match would take longer than the training did.
const WORTH_A_TRIAL: u64 = 1_000_000;

/// Fits a model to games and scored positions. Equal inputs, recipe and seed give equal weights on
/// any number of threads.
#[derive(Clone, Default)]
pub struct Trainer {
    recipe: Recipe,
    init: Option<ModelRef>,
    teachers: Teachers,
    output: Option<PathBuf>,
    context: Context,
}

impl Trainer {
    /// A trainer that follows `recipe`.
    pub fn new(recipe: Recipe) -> Trainer {
        Trainer { recipe, ..Trainer::default() }
    }

    setters! {
        /// A model to fine-tune. Its features are used in place of the recipe's.
        init: impl Into<ModelRef>,
        /// Whose moves count. What this sets overrides the recipe's `[teachers]`.
        teachers: Teachers,
        /// The model to write. Beside `my.kfm` go a checkpoint that the same training resumes
        /// from, its metrics, the log of a short match, and the report `my.html`.
        output: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Trains on `games`.
    pub fn train(&self, games: impl Into<Inputs>) -> Result<Trained> {
        self.train_and_show(&games.into())
    }

    fn train_and_show(&self, games: &Inputs) -> Result<Trained> {
        let started = Instant::now();
        let destination = self.claim(games)?;
        let mut trained = self.fit(games, destination.as_ref())?;
        if let Some(output) = &self.output {
            let play = || Trial::play(&trained.model, output, &self.context);
            trained.trial = (trained.positions >= WORTH_A_TRIAL).then(play).transpose()?;
            trained.report = Some(Report::new([output]).context(&self.context).write()?);
        }
        trained.seconds = started.elapsed().as_secs_f64();
        Ok(trained)
    }

    /// Trains, and writes the model and its metrics.
    pub(super) fn fit(&self, games: &Inputs, destination: Option<&Destination>) -> Result<Trained> {
        let game = self.game(games);
        let beside = destination.map(|destination| Companions::of(destination.path()));
        let checkpoint = beside.as_ref().map(|beside| &*beside.checkpoint);
        let mut trained = self
            .context
            .on_threads(|| with_game!(game, K => self.fit_as::<K>(games, checkpoint)))?;
        if let Some((destination, beside)) = destination.zip(beside) {
            trained.model.name =
                destination.path().file_name().unwrap_or_default().to_string_lossy().into();
            trained.model.file = Some(destination.path().to_owned());
            let files = trained.metrics.files.insert(TrainingFiles::default());
            (files.inputs, files.init) = (games.hashes(), self.init.as_ref().map(ModelRef::name));
            trained.model.save_to(destination)?;
            trained.metrics.save(&beside.metrics, trained.model.digest())?;
            let _ = fs::remove_file(beside.checkpoint);
            trained.output = Some(destination.path().to_owned());
        }
        Ok(trained)
    }

    pub(super) fn game(&self, games: &Inputs) -> GameName {
        self.context.game_from([games.game(), self.init.as_ref().and_then(ModelRef::game)])
    }

    pub(super) fn claim(&self, games: &Inputs) -> Result<Option<Destination>> {
        let Some(output) = &self.output else { return Ok(None) };
        // A model may be fine-tuned in place, but a champion is replaced only through a match.
        let folder = self.init.as_ref().filter(|init| init.spec().is_some_and(Path::is_dir));
        let mut read = games.paths().to_vec();
        read.extend(self.recipe.files(self.game(games)));
        read.extend(folder.and_then(ModelRef::file));
        check_plain(output)?;
        let destination = Destination::claim(output, Some(Kind::Model), &read, &self.context)?;
        let Companions { metrics, trial, report, .. } = Companions::of(output);
        check_unnamed(&metrics, Kind::Metrics)?;
        check_unnamed(&trial, Kind::MatchLog)?;
        check_unnamed(&report, Kind::Report)?;
        Ok(Some(destination))
    }

    fn fit_as<K: Kit>(&self, games: &Inputs, checkpoint: Option<&Path>) -> Result<Trained> {
        let context = &self.context;
        let mut recipe = self.recipe.parse::<K>(context)?;
        overlay(&mut recipe.teachers, &self.teachers);
        let init: Option<ModelOf<K>> = self.init.as_ref().map(ModelRef::load::<K>).transpose()?;
        if let Some(init) = init.as_ref().filter(|_| !self.recipe.is_default()) {
            warn_of_other_shape::<K>(init, &recipe, context);
        }
        let dataset = games.beside(checkpoint).load_all::<K>(context)?;
        warn_of_unused::<K>(&dataset, &recipe, context);
        let scored = dataset.scored.len();

        let mut training = training::<K>(&dataset, &recipe);
        (training.seed, training.stop) = (context.seed, context.stop.clone());
        (training.init, training.checkpoint) = (init.as_ref(), checkpoint);
        context.progress("training", 0, STEPS, String::new());
        if let Some(checkpoint) = checkpoint.filter(|path| path.exists()) {
            context.note(format_args!("resuming from {}", checkpoint.display()));
        }
        context.note(format_args!("training on {}", entries(dataset.len() as u64, scored)));
        let train = |training: &_| (K::stages().train)(training, &mut |state| show(state, context));
        let mut outcome = train(&training);
        if let Err(TrainError::ForeignCheckpoint(_)) = outcome {
            let mut former = self.recipe.parse_as_formerly::<K>()?;
            former.teachers = recipe.teachers.clone();
            let mut training = training;
            training.recipe = &former;
            outcome = train(&training);
        }
        let done = outcome.map_err(|error| explain(error, checkpoint))?;
        if done.repeated_games > 0 {
            let games = count(done.repeated_games);
            context.note(format_args!(
                "games that repeat another, and never count twice in validation: {games}"
            ));
        }
        warn_if_dead::<K>(&done.model, context)?;
        let model = Model::new::<K>("model", done.model);
        let mut trained = Trained::new(model, done.metrics, dataset.len(), done.positions);
        trained.scored_positions = scored;
        Ok(trained)
    }
}

/// A training with the game's solver, which labels the ends of games.
pub(crate) fn training<'a, K: Kit>(
    games: &'a TypedDataset<K>,
    recipe: &'a RecipeOf<K>,
) -> Training<'a, K::Features> {
    let mut training = Training::new(games, recipe);
    training.solver = &|| K::solver(None, 1);
    training
}

fn show(state: kifuforge_learn::Progress, context: &Context) {
    let status = state.metrics.points.last().and_then(|point| {
        let agreement =
            point.validation.agreement.map(|share| format!("agreement {:.1}%", 100.0 * share));
        agreement.or_else(|| point.validation.value_error.map(|error| format!("error {error:.2}")))
    });
    context.progress(
        "training",
        (state.done * STEPS as f64) as u64,
        STEPS,
        status.unwrap_or_default(),
    );
}

/// Says what `error` means for the checkpoint.
fn explain(error: TrainError, checkpoint: Option<&Path>) -> Error {
    let Some(checkpoint) = checkpoint else { return error.into() };
    match error {
        TrainError::Interrupted if checkpoint.exists() => Error::from(error)
            .hint(format!("the same command resumes from {}", checkpoint.display())),
        TrainError::File(FileError::Format { .. }) => {
            Error::from(error).hint("delete that checkpoint to start afresh")
        }
        TrainError::Diverged { .. } | TrainError::NothingToLearn => {
            // It would only lead to the same end, and stand in the way of a better recipe.
            let _ = fs::remove_file(checkpoint);
            error.into()
        }
        _ => error.into(),
    }
}
