//! The last three empty squares. A wrongly predicted branch costs more here than a needless flip.

use std::hint::select_unpredictable;

use kifuforge_othello::{Board, Square, Squares};

use super::Search;
use crate::bounds::NO_SCORE;
use crate::last_move;
use crate::regions::Parity;

impl Search<'_> {
    /// Tests a board with three empty squares.
    #[inline(always)]
    pub(super) fn last_three(&mut self, mut board: Board, mut bar: i32, parity: Parity) -> i32 {
        let empty = board.empty();
        let first = Square::first_of(empty & parity.odd());
        let second = Square::first_of(empty ^ first.bit());
        let third = Square::first_of(empty ^ first.bit() ^ second.bit());
        for sign in [1, -1] {
            self.nodes += 1;
            let flips = [board.flips(first), board.flips(second), board.flips(third)];
            let mut best = NO_SCORE;
            if flips[0] != 0 {
                best = -self.last_two(board.after(first, flips[0]), second, third);
            }
            if (best < bar) & (flips[1] != 0) {
                best = best.max(-self.last_two(board.after(second, flips[1]), first, third));
            }
            if (best < bar) & (flips[2] != 0) {
                best = best.max(-self.last_two(board.after(third, flips[2]), first, second));
            }
            if best != NO_SCORE {
                return sign * best;
            }
            (board, bar) = (board.passed(), -bar);
        }
        board.margin()
    }

    /// The exact score of a board with two empty squares.
    #[inline(always)]
    fn last_two(&mut self, mut board: Board, first: Square, second: Square) -> i32 {
        for sign in [1, -1] {
            self.nodes += 1;
            let flips = [board.flips(first), board.flips(second)];
            if flips != [0, 0] {
                self.nodes += 2;
                let one = score_after(board, flips[0], second);
                return sign * one.max(score_after(board, flips[1], first));
            }
            board = board.passed();
        }
        board.margin()
    }

    /// The exact score of a board with at most two empty squares.
    #[inline(always)]
    pub(super) fn last_few(&mut self, board: Board) -> i32 {
        let mut empty = Squares::of(board.empty());
        match (empty.next(), empty.next()) {
            (Some(first), Some(second)) => self.last_two(board, first, second),
            (Some(only), None) => last_move::score(board.mover(), only),
            _ => board.margin(),
        }
    }
}

/// The final score after a move that flips `flips` and leaves only `last` empty, if it is legal.
#[inline(always)]
fn score_after(board: Board, flips: u64, last: Square) -> i32 {
    select_unpredictable(flips != 0, -last_move::score(board.opponent() ^ flips, last), NO_SCORE)
}
