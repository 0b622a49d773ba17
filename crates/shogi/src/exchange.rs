//! Static exchange evaluation (SEE).

use kifuforge_game::{Game, Score, Side, Tactics};

use crate::board::Bitboard;
use crate::values::capture_value;
use crate::{Kind, Move, Shogi, Square};

/// What a side loses if this piece is taken. A king must not be.
#[inline(always)]
fn worth(kind: Kind) -> i32 {
    if kind == Kind::King { 20_000 } else { capture_value(kind) }
}

impl Shogi {
    /// What `mv` wins once all captures on its square that pay are played. Pins are ignored.
    #[inline]
    pub(crate) fn exchange_of(&self, mv: Move) -> Score {
        let occupied = self.board.occupied() ^ mv.from().map_or(Bitboard::EMPTY, Bitboard::of);
        let target = mv.landed(self.mover_of(mv)).kind();
        self.gain(mv) - Score::new(self.recapture(!self.side(), mv.to(), worth(target), occupied))
    }

    /// What `side` wins by taking a piece of this `prize` on `square`, or 0 if it had better not.
    fn recapture(&self, side: Side, square: Square, prize: i32, occupied: Bitboard) -> i32 {
        let attackers = self.board.attackers(side, square, occupied) & occupied;
        let priced = |from: Square| Some(worth(self.on(from)?.kind()) << 8 | i32::from(from.0));
        let Some(cheapest) = attackers.filter_map(priced).min() else { return 0 };
        if prize == worth(Kind::King) {
            return prize;
        }
        let occupied = occupied ^ Bitboard::of(Square(cheapest as u8));
        (prize - self.recapture(!side, square, cheapest >> 8, occupied)).max(0)
    }
}
