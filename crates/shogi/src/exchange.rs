//! Static exchange evaluation (SEE).

use kifuforge_game::{Game, Score, Tactics};

use crate::board::{Bitboard, between};
use crate::values::capture_value;
use crate::{Kind, Move, Piece, Shogi, Square};

/// What a side would lose with its king.
const KING: i32 = 20_000;

/// What a side loses if this piece is taken, or 0 for no piece.
#[inline(always)]
pub(crate) fn worth(piece: Option<Piece>) -> i32 {
    static BY_NUMBER: [i32; 16] = {
        let (mut worths, mut index) = ([0; 16], 0);
        while index < Kind::ALL.len() {
            worths[Kind::ALL[index] as usize] = capture_value(Kind::ALL[index]);
            index += 1;
        }
        worths[Kind::King as usize] = KING;
        worths
    };
    BY_NUMBER[usize::from(piece.map_or(0, Piece::code) % 16)]
}

impl Shogi {
    /// What `mv` wins once all captures on its square that pay are played. Pins are ignored.
    pub(crate) fn exchange_of(&self, mv: Move) -> Score {
        let (side, square, board) = (self.side(), mv.to(), &self.board);
        let aiming = |side| board.steppers(side, square) | board.snipers(side, square);
        let theirs = aiming(!side);
        if theirs.is_empty() {
            return self.gain(mv);
        }
        let mut occupied = board.occupied() ^ mv.from().map_or(Bitboard::EMPTY, Bitboard::of);
        let (mut next, mut other) = (theirs, aiming(side) & occupied);
        let mut prize = worth(Some(mv.landed(self.mover_of(mv))));

        // The balance is for the mover. Each side stops if it has nothing to gain by going on.
        let (mut balance, mut sign) = (self.gain(mv).points(), -1);
        let (mut least, mut most) = (i32::MIN, i32::MAX);
        loop {
            if sign < 0 {
                most = most.min(balance)
            } else {
                least = least.max(balance)
            }
            let cheapest = (least < most).then(|| self.cheapest(next, square, occupied)).flatten();
            let Some((from, price)) = cheapest else {
                return Score::new(if sign < 0 { most.max(least) } else { least.min(most) });
            };
            balance += sign * prize;
            occupied ^= Bitboard::of(from);
            // Nothing follows the capture of a king.
            let answers = if prize == KING { Bitboard::EMPTY } else { other };
            (next, other, prize, sign) = (answers, next & occupied, price, -sign);
        }
    }

    /// The least valuable of `pieces` whose way to `square` is open, and its worth.
    #[inline(always)]
    fn cheapest(
        &self,
        pieces: Bitboard,
        square: Square,
        occupied: Bitboard,
    ) -> Option<(Square, i32)> {
        let mut least = i32::MAX;
        for from in pieces {
            if !between(square, from).meets(occupied) {
                least = least.min(worth(self.on(from)) << 8 | i32::from(from.0));
            }
        }
        (least < i32::MAX).then_some((Square(least as u8), least >> 8))
    }
}
