//! Tic-tac-toe: all that a game needs to join the pipeline, in one file to copy.
//!
//! Black plays the crosses. The cells are `a1` to `c3`, row by row from the top left.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use kifuforge_game::{
    Diagram, Game, Grid, Insight, NetworkWeights, NotationError, Piece, Score, Side, SparseInput,
    SparseInputs, Tactics, Unit,
};
use kifuforge_game::{Feature, FeatureSet, LayoutError, PhaseWeights, PlainEvaluator, Table};
use serde::{Deserialize, Serialize};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A board. The rules need no past, so it is both the game and its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TicTacToe([Option<Side>; 9]);

/// A cell, and the move that marks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(usize);

impl TicTacToe {
    fn has_line(&self, side: Side) -> bool {
        LINES.iter().any(|line| line.iter().all(|&cell| self.0[cell] == Some(side)))
    }

    /// The marks on `cells` as a number in base 3: 0 the opponent's, 1 none and 2 the mover's.
    fn index(&self, cells: impl Iterator<Item = Cell>) -> u32 {
        let digit =
            |cell: Cell| self.0[cell.0].map_or(1, |side| 2 * u32::from(side == self.side()));
        cells.fold(0, |index, cell| index * 3 + digit(cell))
    }
}

impl Game for TicTacToe {
    const NAME: &'static str = "tictactoe";
    const UNIT: Unit = Unit::new("wins", 1000);
    const PLIES_PER_PHASE: usize = 3;
    const SYMMETRIES: usize = 8;

    type Position = TicTacToe;
    type Move = Cell;
    type Moves = std::vec::IntoIter<Cell>;
    type Undo = Cell;

    fn start() -> Self {
        TicTacToe::default()
    }

    fn from_position(position: Self) -> Self {
        position
    }

    fn position(&self) -> Self {
        *self
    }

    fn side(&self) -> Side {
        Side::BOTH[self.ply() % 2]
    }

    fn ply(&self) -> usize {
        self.0.iter().flatten().count()
    }

    fn moves(&self) -> Self::Moves {
        let lost = self.has_line(!self.side());
        let free = (0..9).filter(|&cell| !lost && self.0[cell].is_none());
        free.map(Cell).collect::<Vec<_>>().into_iter()
    }

    fn play(&mut self, cell: Cell) -> Cell {
        self.0[cell.0] = Some(self.side());
        cell
    }

    fn undo(&mut self, cell: Cell) {
        self.0[cell.0] = None;
    }

    fn outcome(&self) -> Option<Score> {
        if self.has_line(!self.side()) {
            return Some(Self::UNIT.score(-1.0));
        }
        (self.ply() == 9).then_some(Score::ZERO)
    }

    fn key(&self) -> u64 {
        u64::from(self.index((0..9).map(Cell)) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn empties(&self) -> Option<u32> {
        Some(9 - self.ply() as u32)
    }

    fn mirror_position(position: Self, symmetry: usize) -> Self {
        let mut image = TicTacToe::default();
        for (cell, mark) in position.0.into_iter().enumerate() {
            image.0[Self::mirror_move(Cell(cell), symmetry).0] = mark;
        }
        image
    }

    fn mirror_move(Cell(cell): Cell, symmetry: usize) -> Cell {
        let flip = |line, bit| if symmetry & bit == 0 { line } else { 2 - line };
        let (column, row) = (flip(cell % 3, 1), flip(cell / 3, 2));
        Cell(if symmetry & 4 == 0 { row * 3 + column } else { column * 3 + row })
    }
}

impl Tactics for TicTacToe {}

impl Diagram for TicTacToe {
    const COLUMNS: &'static [&'static str] = &["a", "b", "c"];
    const ROWS: &'static [&'static str] = &["1", "2", "3"];

    fn grid(&self) -> Grid {
        Grid::new(self.0.map(|mark| mark.map(|side| Piece::marked(side, symbol(Some(side))))))
    }

    fn target(cell: Cell) -> Option<usize> {
        Some(cell.0)
    }

    fn how_it_ended(&self) -> Option<&'static str> {
        self.has_line(!self.side()).then_some("with three in a row")
    }
}

/// The `[features]` table of a recipe: patterns such as `"a1 b1 c1"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    patterns: Vec<String>,
}

/// A weight for each way to fill a pattern, which is laid on the board in all eight ways.
pub struct Patterns {
    cells: Vec<Vec<Cell>>,
    tables: Vec<Table>,
}

impl Insight for Patterns {}

impl FeatureSet for Patterns {
    type Game = TicTacToe;
    type Layout = Layout;
    type Evaluator = PlainEvaluator<Patterns>;

    fn new(layout: &Layout) -> Result<Patterns, LayoutError> {
        let parse = |pattern: &String| {
            let cells: Result<Vec<Cell>, _> = pattern.split_whitespace().map(str::parse).collect();
            let cells = cells.ok().filter(|cells| (1..=9).contains(&cells.len()));
            cells.ok_or_else(|| LayoutError::new(format!("{pattern:?} is not 1 to 9 cells")))
        };
        let cells: Vec<Vec<Cell>> = layout.patterns.iter().map(parse).collect::<Result<_, _>>()?;
        if (1..cells.len()).any(|n| layout.patterns[..n].contains(&layout.patterns[n])) {
            return Err(LayoutError::new("a pattern is listed twice"));
        }
        let sizes = cells.iter().map(|cells| 3_usize.pow(cells.len() as u32));
        Ok(Patterns { tables: Table::in_a_row(layout.patterns.iter().zip(sizes)), cells })
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn extract(&self, position: &TicTacToe, features: &mut Vec<Feature>) {
        for (cells, table) in self.cells.iter().zip(&self.tables) {
            for symmetry in 0..TicTacToe::SYMMETRIES {
                let image = cells.iter().map(|&cell| TicTacToe::mirror_move(cell, symmetry));
                features.push(Feature::once(table.entries.start as u32 + position.index(image)));
            }
        }
    }

    fn evaluator(self: Arc<Self>, weights: Arc<dyn PhaseWeights>) -> Self::Evaluator {
        PlainEvaluator::new(self, &*weights)
    }

    fn sparse_inputs(inputs: &[SparseInput]) -> Result<Arc<dyn SparseInputs<Self>>, LayoutError> {
        if let Some(other) = inputs.iter().find(|input| input.kind() != "marks") {
            return Err(LayoutError::new(format!("the kind {:?} is not \"marks\"", other.kind())));
        }
        let patterns = inputs.iter().map(|input| input.squares().to_owned()).collect();
        let mut patterns = Patterns::new(&Layout { patterns })?;
        for (table, input) in patterns.tables.iter_mut().zip(inputs) {
            table.name = input.name().to_owned();
        }
        Ok(Arc::new(patterns))
    }
}

/// A network sees the same patterns, with each symmetry as a view.
impl SparseInputs<Patterns> for Patterns {
    fn views(&self) -> usize {
        TicTacToe::SYMMETRIES
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn extract(&self, position: &TicTacToe, rows: &mut Vec<u32>) {
        let mut features = Vec::new();
        FeatureSet::extract(self, position, &mut features);
        rows.extend(features.iter().map(|feature| feature.entry));
    }

    fn evaluator(
        self: Arc<Self>,
        linear: PlainEvaluator<Patterns>,
        network: Arc<dyn NetworkWeights>,
    ) -> PlainEvaluator<Patterns> {
        linear.with_network(self, network)
    }
}

fn symbol(mark: Option<Side>) -> char {
    mark.map_or('-', |side| ['X', 'O'][side.index()])
}

/// The nine cells, as in `X---O----`.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0.map(symbol)))
    }
}

impl FromStr for TicTacToe {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let marks = [None, Some(Side::Black), Some(Side::White)];
        let mark =
            |found: char| marks.into_iter().find(|&m| symbol(m) == found.to_ascii_uppercase());
        let cells: Option<Vec<_>> = text.chars().map(mark).collect();
        let board = cells.and_then(|cells| cells.try_into().ok()).map(TicTacToe);
        let possible = |board: &TicTacToe| {
            let noughts = board.0.iter().filter(|&&mark| mark == Some(Side::White)).count();
            noughts == board.ply() / 2 && !board.has_line(board.side())
        };
        let reason = || NotationError::new(format!("{text:?} is no possible board of X, O and -"));
        board.filter(possible).ok_or_else(reason)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[TicTacToe::COLUMNS[self.0 % 3], TicTacToe::ROWS[self.0 / 3]].concat())
    }
}

impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Cell, NotationError> {
        let cell = (0..9).map(Cell).find(|cell| cell.to_string().eq_ignore_ascii_case(text));
        cell.ok_or_else(|| NotationError::new(format!("{text:?} is no cell from a1 to c3")))
    }
}

impl From<Cell> for u16 {
    fn from(cell: Cell) -> u16 {
        cell.0 as u16
    }
}

impl TryFrom<u16> for Cell {
    type Error = NotationError;

    fn try_from(code: u16) -> Result<Cell, NotationError> {
        (code < 9).then_some(Cell(code.into())).ok_or_else(|| NotationError::new("no such cell"))
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_game::{conformance, perft};

    use super::*;

    #[test]
    fn tic_tac_toe_conforms() {
        conformance::check::<TicTacToe>(50);
        let layout = Layout { patterns: vec!["a1 b1 c1".into(), "a1 b2".into()] };
        conformance::check_features::<Patterns>(&layout, 10);
        let inputs = [SparseInput::new("corner", "marks", "a1 b1 a2")];
        conformance::check_sparse_inputs::<Patterns>(&layout, &inputs, 10);
    }

    #[test]
    fn there_are_255168_games() {
        assert_eq!(perft(&TicTacToe::start(), 9), 255_168);
    }
}
