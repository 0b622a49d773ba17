//! The jobs. A result goes to Python in JSON and as text.
#![allow(clippy::too_many_arguments, reason = "each is a keyword argument in Python")]

use std::fmt::Display;
use std::path::PathBuf;

use kifuforge::{
    Conversion, Evaluation, Gate, Labelling, Match, Recipe, Report, SelfPlay, Sprt, Sweep, Trainer,
    Variety,
};
use pyo3::prelude::*;
use serde::Serialize;

use crate::games::Games;
use crate::models::Model;
use crate::runner::Call;
use crate::settings::{
    InputsArgument, LimitsArgument, Maybe, ModelArgument, PlayerArgument, RecipeArgument,
};

type Shown = (String, String);

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a result is plain data")
}

fn shown(result: impl Serialize + Display) -> Shown {
    (json(&result), result.to_string())
}

#[pyfunction]
pub(crate) fn recipe(py: Python, call: Call, recipe: RecipeArgument) -> PyResult<String> {
    call.run(py, |context| Ok(json(&Recipe::from(recipe).fill_in(context)?)))
}

/// The model, and its metrics in JSON.
#[pyfunction]
pub(crate) fn train(
    py: Python,
    call: Call,
    inputs: InputsArgument,
    recipe: RecipeArgument,
    init: Option<ModelArgument>,
    output: Option<PathBuf>,
) -> PyResult<(Model, String)> {
    let trainer =
        Trainer::new(recipe.into()).maybe(init, Trainer::init).maybe(output, Trainer::output);
    call.run(py, |context| {
        let trained = trainer.context(context).train(inputs)?;
        Ok((Model::new(trained.model)?, json(&trained.metrics)))
    })
}

#[pyfunction]
pub(crate) fn sweep(
    py: Python,
    call: Call,
    inputs: InputsArgument,
    recipe: RecipeArgument,
    grid: Vec<(String, String)>,
    folder: PathBuf,
    init: Option<ModelArgument>,
    limits: LimitsArgument,
    games: Option<u64>,
    openings: Option<InputsArgument>,
) -> PyResult<Shown> {
    let sweep = Sweep::new(folder)
        .recipe(recipe.into())
        .maybe(init, Sweep::init)
        .limits(limits.into())
        .maybe(games, Sweep::games)
        .maybe(openings, Sweep::openings);
    let sweep = grid.iter().fold(sweep, |sweep, (key, values)| sweep.set(key, values));
    call.run(py, |context| sweep.context(context).run(inputs).map(shown))
}

#[pyfunction]
pub(crate) fn selfplay(
    py: Python,
    call: Call,
    teacher: PlayerArgument,
    games: u64,
    openings: Option<InputsArgument>,
    output: Option<PathBuf>,
) -> PyResult<Games> {
    let variety = Variety::new().maybe(openings, Variety::openings);
    let job =
        SelfPlay::new(games).teacher(teacher).variety(variety).maybe(output, SelfPlay::output);
    call.run(py, |context| Ok(Games(job.context(context).run()?.dataset)))
}

#[pyfunction]
pub(crate) fn label(
    py: Python,
    call: Call,
    inputs: InputsArgument,
    teacher: PlayerArgument,
    output: Option<PathBuf>,
) -> PyResult<Games> {
    let job = Labelling::new(inputs).teacher(teacher).maybe(output, Labelling::output);
    call.run(py, |context| Ok(Games(job.context(context).run()?.dataset)))
}

#[pyfunction]
pub(crate) fn play_match(
    py: Python,
    call: Call,
    players: Vec<PlayerArgument>,
    games: Option<u64>,
    openings: Option<InputsArgument>,
    sprt: Option<(f64, f64)>,
    log: Option<PathBuf>,
    save: Option<PathBuf>,
) -> PyResult<Shown> {
    let job = Match::round_robin(players)
        .maybe(games, Match::games)
        .maybe(openings, Match::openings)
        .maybe(log, Match::log)
        .maybe(save, Match::save);
    call.run(py, move |context| {
        job.maybe(test(sprt)?, Match::sprt).context(context).play().map(shown)
    })
}

#[pyfunction]
pub(crate) fn evaluate(
    py: Python,
    call: Call,
    player: PlayerArgument,
    inputs: InputsArgument,
) -> PyResult<Shown> {
    call.run(py, |context| Evaluation::new(player, inputs).context(context).run().map(shown))
}

#[pyfunction]
pub(crate) fn ship(
    py: Python,
    call: Call,
    model: &Model,
    folder: PathBuf,
    limits: LimitsArgument,
    sprt: (f64, f64),
    games: Option<u64>,
    notes: Vec<String>,
) -> PyResult<Shown> {
    let gate = Gate::new(folder).limits(limits.into()).maybe(games, Gate::games).notes(notes);
    let model = model.model.clone();
    call.run(py, move |context| {
        gate.maybe(test(Some(sprt))?, Gate::sprt).context(context).ship(&model).map(shown)
    })
}

#[pyfunction]
pub(crate) fn report(
    py: Python,
    call: Call,
    runs: Vec<PathBuf>,
    output: PathBuf,
) -> PyResult<PathBuf> {
    call.run(py, |context| Report::new(runs).output(output).context(context).write())
}

#[pyfunction]
pub(crate) fn convert(
    py: Python,
    call: Call,
    inputs: InputsArgument,
    to: String,
    path: PathBuf,
) -> PyResult<()> {
    call.run(py, move |context| Conversion::new(inputs, &to).context(context).save(path).map(drop))
}

fn test(bounds: Option<(f64, f64)>) -> kifuforge::Result<Option<Sprt>> {
    Ok(bounds.map(|(low, high)| Sprt::new(low, high)).transpose()?)
}
