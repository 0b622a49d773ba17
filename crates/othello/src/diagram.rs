use kifuforge_game::{Diagram, Grid, Piece};

use crate::{Move, Othello, Square, Squares};

impl Diagram for Othello {
    const COLUMNS: &'static [&'static str] = &["a", "b", "c", "d", "e", "f", "g", "h"];
    const ROWS: &'static [&'static str] = &["1", "2", "3", "4", "5", "6", "7", "8"];
    const PIECE_NAME: &'static str = "disc";

    fn grid(&self) -> Grid {
        Grid::new(Squares::of(u64::MAX).map(|square| self.disc_on(square).map(Piece::plain)))
    }

    fn target(mv: Move) -> Option<usize> {
        mv.square().map(Square::index)
    }
}
