//! One position, and a table of them.

use kifuforge::stages::game::Verdict;
use kifuforge::{GameState, PositionFacts, Side};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::games::Games;
use crate::runner::Call;
use crate::settings::InputsArgument;

pub(crate) type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen)]
pub(crate) struct Board(pub(crate) GameState);

#[pymethods]
impl Board {
    #[new]
    fn new(game: &str, position: Option<&str>, moves: &str) -> PyResult<Board> {
        game.parse().and_then(|game| GameState::new(game, position, moves)).map(Board).or_raise()
    }

    fn after(&self, mv: &str) -> PyResult<Board> {
        self.0.after(mv).map(Board).or_raise()
    }

    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    fn position(&self) -> String {
        self.0.position()
    }

    fn start(&self) -> String {
        self.0.start()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    fn is_black_to_move(&self) -> bool {
        self.0.side() == Side::Black
    }

    /// Black's result, if the game is over.
    fn result(&self) -> Option<f32> {
        self.0
            .verdict()
            .map(Verdict::winner)
            .map(|won| won.map_or(0.5, |it| f32::from(it == Side::Black)))
    }

    fn html(&self) -> String {
        self.0.html()
    }
}

#[pyclass(frozen)]
pub(crate) struct Positions(pub(crate) kifuforge::Positions);

#[pymethods]
impl Positions {
    #[staticmethod]
    fn read(py: Python, call: Call, inputs: InputsArgument) -> PyResult<Positions> {
        call.run(py, |context| kifuforge::Positions::read(inputs, context)).map(Positions)
    }

    #[staticmethod]
    fn of_boards(game: &str, boards: Vec<Py<Board>>) -> PyResult<Positions> {
        let states = Vec::from_iter(boards.iter().map(|board| board.get().0.clone()));
        let table = game.parse().and_then(|game| kifuforge::Positions::of_states(game, &states));
        table.map(Positions).or_raise()
    }

    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn board(&self, number: usize) -> PyResult<Board> {
        self.0.state(number).map(Board).ok_or_else(no_such_row)
    }

    fn select(&self, numbers: PyReadonlyArray1<usize>) -> PyResult<Positions> {
        self.0.select(numbers.as_slice()?).map(Positions).ok_or_else(no_such_row)
    }

    /// A column of whole numbers.
    fn integers<'py>(&self, py: Python<'py>, name: &str) -> Array<'py, i32> {
        let of: fn(PositionFacts) -> i32 = match name {
            "game" => |facts| facts.game.map_or(-1, u32::cast_signed),
            "ply" => |facts| facts.ply as i32,
            _ => |facts| if facts.side == Side::Black { 1 } else { -1 },
        };
        py.detach(|| Vec::from_iter(self.0.facts().map(of))).into_pyarray(py)
    }

    /// A column of scores, with NaN where one is not known.
    fn floats<'py>(&self, py: Python<'py>, name: &str) -> Array<'py, f32> {
        let of: fn(PositionFacts) -> Option<f32> = match name {
            "label" => |facts| facts.label,
            "result" => |facts| facts.result,
            _ => |facts| facts.margin,
        };
        py.detach(|| Vec::from_iter(self.0.facts().map(|it| of(it).unwrap_or(f32::NAN))))
            .into_pyarray(py)
    }

    fn notations(&self, py: Python) -> Vec<String> {
        py.detach(|| self.0.notations())
    }

    fn moves(&self, py: Python) -> Vec<String> {
        py.detach(|| self.0.moves().into_iter().map(Option::unwrap_or_default).collect())
    }

    fn cells<'py>(&self, py: Python<'py>) -> ([usize; 2], Array<'py, i8>) {
        let (shape, cells) = py.detach(|| self.0.cells());
        (shape, cells.into_pyarray(py))
    }

    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        Ok(py.detach(|| self.0.hands()).or_raise()?.into_pyarray(py))
    }

    fn to_games(&self, py: Python) -> PyResult<Games> {
        py.detach(|| self.0.to_dataset()).map(Games).or_raise()
    }
}

fn no_such_row() -> PyErr {
    PyIndexError::new_err("there is no such position")
}
