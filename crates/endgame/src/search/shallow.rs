//! Five and six empty squares: no table and no sorting, only a preference among the squares.

use std::hint::select_unpredictable;

use kifuforge_othello::{Board, Square, neighbours};

use super::last::Left;
use super::state::Search;
use crate::bounds::NO_SCORE;
use crate::kernel::Kernel;
use crate::regions::CORNERS;
use crate::{last_move, stability};

impl<K: Kernel> Search<'_, K> {
    /// Searches a board with at most six empty squares.
    pub(super) fn near_end(&mut self, board: Board, moves: u64, threshold: i32) -> i32 {
        let left = Left::of(board);
        match left.empty.count_ones() {
            6 => self.shallow::<6>(board, moves, threshold, left),
            5 => self.shallow::<5>(board, moves, threshold, left),
            1 => last_move::score(board.mover(), Square::first_of(left.empty)),
            0 => board.margin(),
            few => self.kernel.run(
                #[inline(always)]
                || match few {
                    4 => self.last::<4>(board, left, threshold),
                    3 => self.last::<3>(board, left, threshold),
                    _ => self.last::<2>(board, left, threshold),
                },
            ),
        }
    }

    /// Each number of `EMPTIES` has its own copy, and so its own branches to predict.
    #[inline(always)]
    pub(super) fn shallow<const EMPTIES: u32>(
        &mut self,
        board: Board,
        moves: u64,
        threshold: i32,
        left: Left,
    ) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(ceiling) = stability::cutoff(board, threshold) {
                    return ceiling;
                }
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => {
                            -self.shallow::<EMPTIES>(board.passed(), replies, -threshold, left)
                        }
                    };
                }
                let (mut best, mut untried) = (NO_SCORE, moves);
                while untried != 0 {
                    let square = next_move(untried, left);
                    let child = board.after(square, self.kernel.flips(board, square));
                    let left = left.after(square);
                    best = best.max(-match EMPTIES {
                        6 => self.shallow::<5>(child, self.kernel.moves(child), -threshold, left),
                        _ => self.last::<4>(child, left, -threshold),
                    });
                    untried = select_unpredictable(best > threshold, 0, untried ^ square.bit());
                }
                best
            },
        )
    }
}

/// The move to try next: if possible in an odd quadrant, then in a hole of one, then a corner.
#[inline(always)]
pub(super) fn next_move(mut moves: u64, left: Left) -> Square {
    for wanted in [left.parity.odd(), !neighbours(left.empty), CORNERS] {
        moves = select_unpredictable(moves & wanted == 0, moves, moves & wanted);
    }
    Square::first_of(moves)
}
