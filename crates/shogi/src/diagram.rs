use kifuforge_game::{Diagram, Game, Grid, NotationError, Piece, Score, Side};

use crate::{Kind, Move, Position, Setup, Shogi, Square, japanese};

impl Diagram for Shogi {
    const COLUMNS: &'static [&'static str] = &["9", "8", "7", "6", "5", "4", "3", "2", "1"];
    const ROWS: &'static [&'static str] = &["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    const PRINTED_ROWS: &'static [&'static str] = &japanese::RANKS;
    const PROMOTED: &'static str = "と杏圭全馬龍";
    const HAS_HANDS: bool = true;

    fn grid(&self) -> Grid {
        let drawn = |piece: crate::Piece| Piece::marked(piece.side(), piece.kind().kanji());
        let mut grid = Grid::new(Square::as_drawn().map(|square| self.on(square).map(drawn)));
        for side in Side::BOTH {
            let held = |kind: Kind| {
                (Piece::marked(side, kind.kanji()), self.setup.in_hand(side, kind).into())
            };
            grid.in_hand
                .extend(Kind::IN_HAND.map(held).into_iter().filter(|&(_, count)| count > 0));
        }
        grid
    }

    fn target(mv: Move) -> Option<usize> {
        Square::as_drawn().position(|square| square == mv.to())
    }

    fn origin(mv: Move) -> Option<usize> {
        Square::as_drawn().position(|square| Some(square) == mv.from())
    }

    fn printed(&self, mv: Move) -> String {
        japanese::printed(self, mv)
    }

    fn piece_set() -> Vec<Piece> {
        Side::BOTH.map(|side| Kind::ALL.map(|kind| Piece::marked(side, kind.kanji()))).concat()
    }

    fn position_of(grid: &Grid, side: Side) -> Result<Position, NotationError> {
        let kind_of = |piece: &Piece| {
            let kind = Kind::ALL.into_iter().find(|kind| Some(kind.kanji()) == piece.glyph);
            kind.ok_or_else(|| NotationError::new("a piece is not one of shogi"))
        };
        let mut setup = Setup { side, ..Setup::EMPTY };
        for (square, cell) in Square::as_drawn().zip(&grid.cells) {
            let Some(piece) = cell else { continue };
            setup.put(square, Some(crate::Piece::new(piece.side, kind_of(piece)?)));
        }
        for (piece, count) in &grid.in_hand {
            setup.give(piece.side, kind_of(piece)?, u8::try_from(*count).unwrap_or(u8::MAX))?;
        }
        setup.checked()
    }

    fn how_it_ended(&self) -> Option<&'static str> {
        match self.repetition(3) {
            Some(Score::ZERO) => Some("by repetition"),
            Some(_) => Some("as the other side gave perpetual check"),
            None if self.can_declare() => Some("by the 27-point rule for entering kings"),
            None => (self.moves().len() == 0).then_some("by mate"),
        }
    }
}
