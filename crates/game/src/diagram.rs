use crate::{Game, Side};

/// How a game is drawn, in the terminal and on pages.
pub trait Diagram: Game {
    /// The labels of the columns, from left to right.
    const COLUMNS: &'static [&'static str];
    /// The labels of the rows, from top to bottom.
    const ROWS: &'static [&'static str];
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
