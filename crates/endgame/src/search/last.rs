//! The last three empty squares, which are tried one by one without generating moves.
//!
//! All flips of a node are worked out first. They overlap in the processor, and are ready sooner
//! for the branches that depend on them.

use kifuforge_othello::{Board, Square, Squares};

use super::state::Search;
use crate::bounds::NO_SCORE;
use crate::kernel::{Kernel, Lanes};
use crate::last_move;
use crate::regions::Parity;

impl<K: Kernel> Search<'_, K> {
    /// Searches a board with at most three empty squares.
    #[inline(always)]
    pub(super) fn last_few(&mut self, board: Board, threshold: i32) -> i32 {
        let mut empty = Squares::of(board.empty());
        match (empty.next(), empty.next(), empty.next()) {
            (None, ..) => board.margin(),
            (Some(only), None, _) => self.last_one(board, only),
            (Some(first), Some(second), None) => self.last_two(board, threshold, first, second),
            _ => self.last_three(board, threshold, Parity::of(board.empty())),
        }
    }

    #[inline(always)]
    pub(super) fn last_three(
        &mut self,
        mut board: Board,
        mut threshold: i32,
        parity: Parity,
    ) -> i32 {
        let a = Square::first_of(board.empty() & parity.odd());
        let b = Square::first_of(board.empty() ^ a.bit());
        let c = Square::first_of(board.empty() ^ a.bit() ^ b.bit());
        for sign in [1, -1] {
            self.nodes += 1;

            let [flips_a, flips_b, flips_c, _] =
                self.kernel.four_flips(board, [a, b, c, c]).to_array();
            let mut best = NO_SCORE;
            if flips_a != 0 {
                best = -self.last_two(board.after(a, flips_a), -threshold, b, c);
            }
            if best < threshold && flips_b != 0 {
                best = best.max(-self.last_two(board.after(b, flips_b), -threshold, a, c));
            }
            if best < threshold && flips_c != 0 {
                best = best.max(-self.last_two(board.after(c, flips_c), -threshold, a, b));
            }
            if best != NO_SCORE {
                return sign * best;
            }
            (board, threshold) = (board.passed(), -threshold);
        }
        board.margin()
    }

    #[inline(always)]
    fn last_two(&mut self, mut board: Board, mut threshold: i32, a: Square, b: Square) -> i32 {
        for sign in [1, -1] {
            self.nodes += 1;
            let (flips_a, flips_b) = (self.kernel.flips(board, a), self.kernel.flips(board, b));
            let mut best = NO_SCORE;
            if flips_a != 0 {
                best = -self.last_one(board.after(a, flips_a), b);
            }
            if best < threshold && flips_b != 0 {
                best = best.max(-self.last_one(board.after(b, flips_b), a));
            }
            if best != NO_SCORE {
                return sign * best;
            }
            (board, threshold) = (board.passed(), -threshold);
        }
        board.margin()
    }

    #[inline(always)]
    fn last_one(&mut self, board: Board, square: Square) -> i32 {
        self.nodes += 1;
        last_move::score(board.mover(), square)
    }
}
