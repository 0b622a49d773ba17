use crate::{Game, NotationError, Side};

/// How a game is drawn, in the terminal and on pages.
pub trait Diagram: Game {
    /// The labels of the columns, from left to right.
    const COLUMNS: &'static [&'static str];
    /// The labels of the rows, from top to bottom.
    const ROWS: &'static [&'static str];
    /// The labels of the rows on pages, where moves are [printed](Diagram::printed).
    const PRINTED_ROWS: &'static [&'static str] = Self::ROWS;
    /// The glyphs of promoted pieces, which pages colour.
    const PROMOTED: &'static str = "";
    /// What one piece is called in a sentence.
    const PIECE_NAME: &'static str = "piece";
    /// Whether players hold pieces off the board, so that an empty hand is shown too.
    const HAS_HANDS: bool = false;

    /// The current position as a grid.
    fn grid(&self) -> Grid;

    /// The cell of the grid on which `mv` lands, if on any.
    fn target(mv: Self::Move) -> Option<usize>;

    /// The cell from which `mv` takes its piece, if it moves one.
    fn origin(_mv: Self::Move) -> Option<usize> {
        None
    }

    /// The legal move `mv` as books print it. Pages show this, and programs exchange its `Display`.
    fn printed(&self, mv: Self::Move) -> String {
        mv.to_string()
    }

    /// The pieces that a position can be set up with. Without any, it must be typed.
    fn piece_set() -> Vec<Piece> {
        Vec::new()
    }

    /// The position that `grid` shows with `side` to move, or why no game could have it.
    fn position_of(_grid: &Grid, _side: Side) -> Result<Self::Position, NotationError> {
        Err(NotationError::new(format!("a position of {} must be typed", Self::NAME)))
    }

    /// How the rules ended the game, where no margin tells it. It follows the result:
    /// "a draw *by repetition*".
    fn how_it_ended(&self) -> Option<&'static str> {
        None
    }
}

/// A board, ready to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// What stands on each cell, row by row from the top left.
    pub cells: Vec<Option<Piece>>,
    /// Pieces off the board, with how many of each.
    pub in_hand: Vec<(Piece, u32)>,
}

impl Grid {
    /// A grid of these cells, with nothing in hand.
    pub fn new(cells: impl IntoIterator<Item = Option<Piece>>) -> Grid {
        Grid { cells: cells.into_iter().collect(), in_hand: Vec::new() }
    }
}

/// What stands on a cell or lies in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// What is written on it. Without a glyph it is drawn as a circle in its side's colour.
    pub glyph: Option<char>,
}

impl Piece {
    /// A piece without a glyph.
    pub const fn plain(side: Side) -> Piece {
        Piece { side, glyph: None }
    }

    /// A piece that shows `glyph`.
    pub const fn marked(side: Side, glyph: char) -> Piece {
        Piece { side, glyph: Some(glyph) }
    }
}
