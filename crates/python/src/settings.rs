//! The arguments that several jobs share, from Python's values.

use std::path::PathBuf;
use std::time::Duration;

use kifuforge::{Inputs, Limits, ModelRef, Player, Recipe};
use pyo3::prelude::*;

use crate::boards::Board;
use crate::errors::UsageError;
use crate::games::Games;
use crate::models::Model;

/// Lets an argument that is `None` leave a job's default as it is.
pub(crate) use kifuforge::cli::Maybe;

/// Games in memory, or paths and whether a bad record is an error.
#[derive(FromPyObject)]
pub(crate) enum InputsArgument {
    Games(Py<Games>),
    Paths(Vec<PathBuf>, bool),
}

impl From<InputsArgument> for Inputs {
    fn from(argument: InputsArgument) -> Inputs {
        match argument {
            InputsArgument::Games(games) => (&games.get().0).into(),
            InputsArgument::Paths(paths, strict) => Inputs::new(paths).strict(strict),
        }
    }
}

#[derive(FromPyObject)]
pub(crate) enum ModelArgument {
    Loaded(Py<Model>),
    Named(PathBuf),
}

impl From<ModelArgument> for ModelRef {
    fn from(argument: ModelArgument) -> ModelRef {
        match argument {
            ModelArgument::Loaded(model) => (&model.get().model).into(),
            ModelArgument::Named(name) => name.into(),
        }
    }
}

/// A recipe's name or file, or its text if the flag says so, and its settings.
#[derive(FromPyObject)]
pub(crate) struct RecipeArgument(String, bool, Vec<(String, String)>);

impl From<RecipeArgument> for Recipe {
    fn from(RecipeArgument(given, is_text, settings): RecipeArgument) -> Recipe {
        let recipe = if is_text { Recipe::from_toml(&given) } else { Recipe::named(&given) };
        settings.iter().fold(recipe, |recipe, (key, value)| recipe.set(key, value))
    }
}

/// An instance of `_players.Limits`.
#[derive(FromPyObject)]
pub(crate) struct LimitsArgument {
    depth: Option<u32>,
    nodes: Option<u64>,
    #[pyo3(from_py_with = seconds)]
    time: Option<Duration>,
    solve: Option<u32>,
    lines: Option<usize>,
}

fn seconds(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let time = value.extract::<Option<f64>>()?.map(Duration::try_from_secs_f64).transpose();
    time.map_err(|cause| UsageError::new_err(format!("time: {cause}")))
}

impl From<LimitsArgument> for Limits {
    fn from(LimitsArgument { depth, nodes, time, solve, lines }: LimitsArgument) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes, limits.time) = (depth, nodes, time);
        (limits.solve, limits.lines) = (solve, lines);
        limits
    }
}

/// An instance of `_players.Seat`.
#[derive(FromPyObject)]
pub(crate) struct PlayerArgument {
    who: Who,
    limits: LimitsArgument,
    folder: Option<PathBuf>,
    options: Vec<String>,
    uses_chance: bool,
}

#[derive(FromPyObject)]
enum Who {
    Model(ModelArgument),
    /// A name, and what picks a move on a board. It gives `None` after an exception.
    Function(String, Py<PyAny>),
}

impl From<PlayerArgument> for Player {
    fn from(
        PlayerArgument { who, limits, folder, options, uses_chance }: PlayerArgument,
    ) -> Player {
        let player = match who {
            Who::Model(model) => Player::from(ModelRef::from(model)),
            Who::Function(name, choose) => Player::function(&name, move |state| {
                let ask = |py: Python| choose.call1(py, (Board(state),)).ok()?.extract(py).ok();
                Python::try_attach(ask).flatten().ok_or_else(|| "it raised an exception".to_owned())
            }),
        };
        player
            .limits(limits.into())
            .maybe(folder, Player::folder)
            .options(options)
            .uses_chance(uses_chance)
    }
}
