//! What a PLAYER on the command line stands for, where it plays within this process.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use kifuforge_arena::Entrant;
use kifuforge_game::{Evaluator, Score, Solver};
use kifuforge_model::Model;
use kifuforge_search::{Engine, RandomMover, Searcher};

use crate::champion::{model_file, only_model_file};
use crate::exit::Usage;
use crate::games::{GameName, Kit, ModelEvaluator, ModelOf, default_model, with_game};
use crate::kinds::Kind;

/// The name of a built-in player, and how to make it.
pub(crate) type Baseline<K> = (&'static str, fn(&str) -> Brain<K>);

/// Makes an engine that may use so many threads.
type EngineMaker<K> = dyn Fn(usize) -> Box<dyn Engine<K>> + Send + Sync;

/// A model or a built-in player, from which any number of engines can be made.
#[derive(Clone)]
pub(crate) struct Brain<K: Kit> {
    /// What results call it.
    pub(crate) name: String,
    /// Whether it always answers a position alike, given limits that do not involve time.
    pub(crate) is_deterministic: bool,
    /// Whether its estimates are in the game's unit, rather than on a scale of its own.
    pub(crate) scores_in_units: bool,
    model: Option<ModelOf<K>>,
    evaluator: Option<Arc<ModelEvaluator<K>>>,
    make_engine: Arc<EngineMaker<K>>,
}

impl<K: Kit> Brain<K> {
    /// The player that `spec` names: a built-in one, or else a model.
    pub(crate) fn open(spec: &str) -> Result<Self> {
        if spec == "random" {
            return Ok(Brain::random());
        }
        match K::BASELINES.iter().find(|(name, _)| *name == spec) {
            Some((name, make)) => Ok(make(name)),
            None if spec == "default" || Path::new(spec).exists() => {
                Ok(Brain::of_model(spec, open_model::<K>(spec)?))
            }
            None => {
                let baselines: Vec<_> = K::BASELINES.iter().map(|(name, _)| *name).collect();
                bail!(
                    "{spec} is no file and no built-in player of {}\n  \
                     hint: name a model, or one of default, random, {}",
                    K::NAME,
                    baselines.join(", ")
                )
            }
        }
    }

    /// Like [`Brain::open`], where its scores are to be taken as in the game's unit.
    pub(crate) fn judge(spec: &str) -> Result<Self> {
        let brain = Brain::open(spec)?;
        if !(brain.scores_in_units && brain.is_deterministic) {
            let unit = K::UNIT.name();
            bail!(Usage(format!("{spec} gives no scores in {unit}\n  hint: name a model")));
        }
        Ok(brain)
    }

    /// A search with `model`.
    pub(crate) fn of_model(name: &str, model: Model<K::Features>) -> Self {
        let evaluator = Arc::new(model.evaluator());
        let (shared, margins) = (evaluator.clone(), model.margins.clone());
        let brain = Brain::making(name, move |threads| {
            let solver = K::solver(Some(shared.clone()), threads);
            Box::new(
                Searcher::new(shared.clone()).with_margins(margins.clone()).with_solver(solver),
            )
        });
        Brain { model: Some(model), evaluator: Some(evaluator), ..brain }
    }

    /// A search with an evaluator that is no model.
    pub(crate) fn searching(name: &str, evaluator: impl Evaluator<K>) -> Self {
        let scores_in_units = evaluator.ending(Score::POINT) == Score::POINT;
        let evaluator = Arc::new(evaluator);
        let brain = Brain::making(name, move |threads| {
            Box::new(Searcher::new(evaluator.clone()).with_solver(K::solver(None, threads)))
        });
        Brain { scores_in_units, ..brain }
    }

    fn random() -> Self {
        let brain = Brain::making("random", |_| Box::new(RandomMover::new(0)));
        Brain { is_deterministic: false, ..brain }
    }

    fn making(
        name: &str,
        make: impl Fn(usize) -> Box<dyn Engine<K>> + Send + Sync + 'static,
    ) -> Self {
        let (name, make_engine) = (name.to_owned(), Arc::new(make));
        Brain {
            name,
            is_deterministic: true,
            scores_in_units: true,
            model: None,
            evaluator: None,
            make_engine,
        }
    }

    /// The model that it plays with, if any.
    pub(crate) fn model(&self) -> Option<&Model<K::Features>> {
        self.model.as_ref()
    }

    /// What tells it from every other player, whatever its file is called.
    pub(crate) fn identity(&self) -> String {
        self.model().map_or_else(|| self.name.clone(), |model| model.digest().to_string())
    }

    /// A new engine. Only its solver uses more than one thread.
    pub(crate) fn engine(&self, threads: usize) -> Box<dyn Engine<K>> {
        (self.make_engine)(threads)
    }

    /// It as it takes part in a match, on one thread for each game.
    pub(crate) fn entrant(&self) -> Entrant<K> {
        let make_engine = self.make_engine.clone();
        let entrant = Entrant::engine(self.name.clone(), move || make_engine(1));
        entrant.with_identity(self.identity()).deterministic(self.is_deterministic)
    }

    /// A new solver, if the game has one.
    pub(crate) fn solver(&self, threads: usize) -> Option<Box<dyn Solver<K>>> {
        K::solver(self.evaluator.clone(), threads)
    }
}

/// The model that `spec` names: `default`, a file, or a folder that `ship` wrote.
pub(crate) fn open_model<K: Kit>(spec: &str) -> Result<Model<K::Features>> {
    if spec == "default" {
        let file = default_model::<K>().with_context(|| {
            format!("{} has no default model\n  hint: name a model file in its place", K::NAME)
        })?;
        return Model::from_bytes(file).context("the default model");
    }
    let is_built_in = spec == "random" || K::BASELINES.iter().any(|(name, _)| *name == spec);
    if is_built_in && !Path::new(spec).exists() {
        bail!("{spec} is a player without a model\n  hint: name a model's file, or default");
    }
    let file = model_file::<K>(Path::new(spec))?;
    Model::load(&file).map_err(|error| match Kind::at(&file) {
        Some(Kind::Model) | None => error.into(),
        Some(other) => other.in_place_of("a model", &file),
    })
}

/// The game of the built-in player, the outside engine or the sound model that `spec` names.
pub(crate) fn game_of(spec: &str) -> Option<GameName> {
    let prefix = spec.split_once(':').map(|(prefix, _)| prefix);
    let has_it = |game: &&GameName| {
        with_game!(game, K => K::BASELINES.iter().any(|(name, _)| *name == spec)
            || K::PROTOCOLS.iter().any(|(name, _)| Some(*name) == prefix))
    };
    GameName::value_variants().iter().find(has_it).copied().or_else(|| game_of_model(spec))
}

fn game_of_model(spec: &str) -> Option<GameName> {
    let file =
        std::fs::read(only_model_file(Path::new(spec)).filter(|path| path.is_file())?).ok()?;
    GameName::called(&kifuforge_model::game_of(&file).ok()?)
}
