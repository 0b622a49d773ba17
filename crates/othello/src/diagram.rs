use kifuforge_game::{Diagram, Grid, NotationError, Piece, Side};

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

    fn piece_set() -> Vec<Piece> {
        Side::BOTH.map(Piece::plain).to_vec()
    }

    fn position_of(grid: &Grid, side: Side) -> Result<Othello, NotationError> {
        let discs = |owner| {
            let cells = Squares::of(u64::MAX).zip(&grid.cells);
            cells.filter(|(_, cell)| **cell == Some(Piece::plain(owner))).map(|it| it.0.bit()).sum()
        };
        Othello::new(discs(Side::Black), discs(Side::White), side)
    }
}
