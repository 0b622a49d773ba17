//! A game in progress, in terms that every game shares.

use std::path::Path;

use kifuforge_game::{Grid, Side};
use serde::Serialize;

use crate::error::Result;

/// Keeps [`LiveGame`] free to grow, as nobody else can implement it.
#[allow(unnameable_types, unreachable_pub)]
pub trait Sealed {}

/// A game that is being played, move by move. [`Play::start`](crate::Play::start) begins one.
pub trait LiveGame: Sealed + Send {
    /// What the player of `side` is called.
    fn name(&self, side: Side) -> &str;

    /// Whether a person plays `side`.
    fn is_human(&self, side: Side) -> bool;

    /// The side to move.
    fn side(&self) -> Side;

    /// The position, to draw.
    fn board(&self) -> Board;

    /// The legal moves. A side that must pass has none.
    fn legal_moves(&self) -> Vec<String>;

    /// Passes if the side to move must, and says whether it did.
    fn pass_if_forced(&mut self) -> bool;

    /// Makes a person's move.
    fn play(&mut self, mv: &str) -> Result<()>;

    /// Lets the computer whose turn it is move or resign, and says in a sentence what it did.
    fn think(&mut self) -> Result<String>;

    /// Gives the game up for the side to move.
    fn resign(&mut self);

    /// Goes back to the last turn on which a person had a move to make.
    fn undo(&mut self) -> Result<()>;

    /// The adviser's best moves, at most `lines` of them, with their scores and lines as text.
    fn analyse(&mut self, lines: usize) -> String;

    /// How the game has ended, in a sentence, if it has.
    fn verdict(&self) -> Option<String>;

    /// Writes the game in the format that the extension names, or else as a transcript, and
    /// returns the format. Only a file that this game came from or went to is replaced.
    fn save(&mut self, file: &Path) -> Result<&'static str>;

    /// The moves and the result so far.
    fn summary(&self) -> GameSummary;
}

/// A position, to draw. Cells are counted row by row from the top left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    /// The labels of the columns, from left to right.
    pub columns: &'static [&'static str],
    /// The labels of the rows, from top to bottom.
    pub rows: &'static [&'static str],
    /// The pieces.
    pub grid: Grid,
    /// The cells of the legal moves, in a game where a cell names a move.
    pub legal: Vec<usize>,
    /// The cell on which the last move landed.
    pub last: Option<usize>,
}

/// The moves and the result of a [`LiveGame`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameSummary {
    /// The moves, with passes.
    pub moves: Vec<String>,
    /// The position after them.
    pub position: String,
    /// Whether the game is over.
    pub finished: bool,
    /// Who has won, if anybody.
    pub winner: Option<Side>,
    /// Black's final margin, in the game's unit.
    pub margin: Option<f32>,
}
