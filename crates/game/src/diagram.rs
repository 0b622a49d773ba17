use crate::{Game, Side};

/// How a game is drawn, in the terminal and on pages.
pub trait Diagram: Game {
    /// The labels of the columns, from left to right.
    const COLUMNS: &'static [&'static str];
    /// The labels of the rows, from top to bottom.
    const ROWS: &'static [&'static str];

    /// The current position as a grid.
    fn grid(&self) -> Grid;

    /// The cell of the grid on which `mv` lands, if on any.
    fn target(mv: Self::Move) -> Option<usize>;

    /// The cell from which `mv` takes its piece, if it moves one.
    fn origin(_mv: Self::Move) -> Option<usize> {
        None
    }

    /// How the rules have ended the game, where the board does not make that plain. It follows the
    /// result: "a draw *by repetition*".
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

/// A disc, a mark or a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// What is written on it. A plain disc has nothing.
    pub glyph: Option<char>,
}

impl Piece {
    /// A plain disc.
    pub const fn disc(side: Side) -> Piece {
        Piece { side, glyph: None }
    }

    /// A piece that shows `glyph`.
    pub const fn marked(side: Side, glyph: char) -> Piece {
        Piece { side, glyph: Some(glyph) }
    }
}
