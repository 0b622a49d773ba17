//! Games in memory, and the batches that a recipe makes of games.

use std::ops::ControlFlow;
use std::path::PathBuf;

use kifuforge::{Batch, Dataset};
use numpy::IntoPyArray;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::boards::Array;
use crate::errors::OrRaise;
use crate::jobs::json;
use crate::models::{Rows, rows};
use crate::runner::{Call, Running};
use crate::settings::{InputsArgument, RecipeArgument};

#[pyclass(frozen)]
pub(crate) struct Games(pub(crate) Dataset);

#[pymethods]
impl Games {
    #[staticmethod]
    fn read(py: Python, call: Call, inputs: InputsArgument) -> PyResult<Games> {
        call.run(py, |context| Dataset::read_with(&inputs.into(), context).map(Games))
    }

    #[staticmethod]
    fn demo(py: Python, call: Call, game: String) -> PyResult<Games> {
        call.run(py, move |_| Dataset::demo(game.parse()?).map(Games))
    }

    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn scored_positions(&self) -> u64 {
        self.0.scored_positions()
    }

    /// In JSON.
    fn record(&self, number: usize) -> String {
        json(&self.0.record(number))
    }

    fn select(&self, numbers: Vec<usize>) -> PyResult<Games> {
        self.0.select(&numbers).map(Games).ok_or_else(|| PyIndexError::new_err("no such game"))
    }

    fn join(&self, others: Vec<PyRef<Games>>) -> PyResult<Games> {
        self.0.join(&Vec::from_iter(others.iter().map(|it| it.0.clone()))).map(Games).or_raise()
    }

    #[staticmethod]
    fn from_bytes(game: &str, file: &[u8]) -> PyResult<Games> {
        game.parse().and_then(|game| Dataset::from_bytes(game, file)).map(Games).or_raise()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).or_raise()
    }
}

#[pyclass(frozen)]
pub(crate) struct Batches(Running<Batch>);

#[pymethods]
impl Batches {
    #[new]
    fn new(
        call: Call,
        inputs: InputsArgument,
        recipe: RecipeArgument,
        size: usize,
    ) -> PyResult<Batches> {
        let running = call.start(move |context, results| {
            let batches = kifuforge::Batches::new(recipe.into()).size(size).context(context);
            let mut send = |batch| {
                results.send(Ok(batch)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            if let Err(error) = batches.each(inputs, &mut send) {
                _ = results.send(Err(error));
            }
        });
        running.map(Batches)
    }

    /// The rows, and then the labels, the results and the weights.
    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<(Rows<'py>, [Array<'py, f32>; 3])>> {
        Ok(self.0.next(py)?.map(|Batch { inputs, labels, results, weights, .. }| {
            (rows(py, inputs), [labels, results, weights].map(|numbers| numbers.into_pyarray(py)))
        }))
    }
}
