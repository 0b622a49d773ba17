//! The last four empty squares, which are tried one by one without generating moves.
//!
//! All flips of a node are worked out first. They overlap in the processor, and are ready sooner
//! for the branches that depend on them. The empty squares are passed down beside the board, so
//! that their lines can be looked up before the last move's flips are known.

use std::hint::select_unpredictable;

use kifuforge_othello::{Board, Square};

use super::shallow::next_move;
use super::state::Search;
use crate::bounds::NO_SCORE;
use crate::kernel::Kernel;
use crate::regions::Parity;
use crate::{last_move, stability};

/// The nodes below are not counted one by one. This is about their mean.
const NODES_OF_FOUR: u64 = 8;

/// What is left to play on.
#[derive(Clone, Copy)]
pub(super) struct Left {
    pub(super) empty: u64,
    pub(super) parity: Parity,
}

impl Left {
    #[inline(always)]
    pub(super) fn of(board: Board) -> Left {
        Left { empty: board.empty(), parity: Parity::of(board.empty()) }
    }

    #[inline(always)]
    pub(super) fn after(self, square: Square) -> Left {
        Left { empty: self.empty ^ square.bit(), parity: self.parity.after(square) }
    }
}

impl<K: Kernel> Search<'_, K> {
    /// Searches a board with two to four `EMPTIES`.
    #[inline(always)]
    pub(super) fn last<const EMPTIES: u32>(
        &mut self,
        board: Board,
        left: Left,
        threshold: i32,
    ) -> i32 {
        if EMPTIES == 4 {
            self.nodes += NODES_OF_FOUR;
            if let Some(ceiling) = stability::cutoff(board, threshold) {
                return ceiling;
            }
        }
        match self.best::<EMPTIES>(board, left, threshold) {
            NO_SCORE => self.pass::<EMPTIES>(board, left, threshold),
            best => best,
        }
    }

    /// Inlined, this would make the compiler keep every line of the board for it.
    #[inline(never)]
    fn pass<const EMPTIES: u32>(&mut self, board: Board, left: Left, threshold: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || match self.best::<EMPTIES>(board.passed(), left, -threshold) {
                NO_SCORE => board.margin(),
                reply => -reply,
            },
        )
    }

    /// The score of the best move, or [`NO_SCORE`] if there is none.
    #[inline(always)]
    fn best<const EMPTIES: u32>(&mut self, board: Board, left: Left, threshold: i32) -> i32 {
        match EMPTIES {
            2 => self.best_of_two(board, first_two(left.empty), threshold),
            3 => self.best_of_three(board, left, threshold),
            _ => self.best_of_four(board, left, threshold),
        }
    }

    #[inline(always)]
    fn best_of_four(&mut self, board: Board, left: Left, threshold: i32) -> i32 {
        let (mut flips, mut rest, mut untried) = ([0; 4], left.empty, 0);
        for flips in &mut flips {
            let square = Square::first_of(rest);
            *flips = self.kernel.flips(board, square);
            untried |= select_unpredictable(*flips == 0, 0, square.bit());
            rest &= rest.wrapping_sub(1);
        }
        let mut best = NO_SCORE;
        while untried != 0 {
            let square = next_move(untried, left);
            let place = (left.empty & (square.bit() - 1)).count_ones() as usize % 4;
            let child = board.after(square, flips[place]);
            best = best.max(-self.last::<3>(child, left.after(square), -threshold));
            untried = select_unpredictable(best > threshold, 0, untried ^ square.bit());
        }
        best
    }

    #[inline(always)]
    fn best_of_three(&mut self, board: Board, left: Left, threshold: i32) -> i32 {
        let a = Square::first_of(left.empty & left.parity.odd());
        let (b, c) = first_two(left.empty ^ a.bit());
        let (ring, flips) = ([a, b, c, a, b], self.kernel.three_flips(board, &[a, b, c]));
        let mut untried = u32::from(flips[0] != 0)
            | u32::from(flips[1] != 0) << 1
            | u32::from(flips[2] != 0) << 2;
        let mut best = NO_SCORE;
        while untried != 0 {
            let place = (untried | 4).trailing_zeros() as usize;
            let (square, others) = (ring[place], (ring[place + 1], ring[place + 2]));
            let child = board.after(square, flips[place]);
            best = best.max(-match self.best_of_two(child, others, -threshold) {
                NO_SCORE => self.pass::<2>(child, left.after(square), -threshold),
                reply => reply,
            });
            untried = select_unpredictable(best > threshold, 0, untried & (untried - 1));
        }
        best
    }

    #[inline(always)]
    fn best_of_two(&self, board: Board, (a, b): (Square, Square), threshold: i32) -> i32 {
        let (flips_a, flips_b) = (self.kernel.flips(board, a), self.kernel.flips(board, b));
        let mut best = NO_SCORE;
        if flips_a != 0 {
            best = -last_move::score(board.opponent() ^ flips_a, b);
        }
        if best < threshold && flips_b != 0 {
            best = best.max(-last_move::score(board.opponent() ^ flips_b, a));
        }
        best
    }
}

#[inline(always)]
fn first_two(squares: u64) -> (Square, Square) {
    (Square::first_of(squares), Square::first_of(squares & squares.wrapping_sub(1)))
}
