//! Four to six empty squares: no table and no sorting, only a preference among the squares.

use std::hint::select_unpredictable;

use kifuforge_othello::{Board, Square, neighbours};

use super::state::Search;
use crate::bounds::NO_SCORE;
use crate::kernel::Kernel;
use crate::regions::{CORNERS, Parity};
use crate::stability;

impl<K: Kernel> Search<'_, K> {
    /// Searches a board with at most six empty squares.
    pub(super) fn near_end(&mut self, board: Board, moves: u64, threshold: i32) -> i32 {
        let parity = Parity::of(board.empty());
        match board.empty().count_ones() {
            6 => self.shallow::<6>(board, moves, threshold, parity),
            5 => self.shallow::<5>(board, moves, threshold, parity),
            4 => self.shallow::<4>(board, moves, threshold, parity),
            _ => self.kernel.run(
                #[inline(always)]
                || self.last_few(board, threshold),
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
        parity: Parity,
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
                            -self.shallow::<EMPTIES>(board.passed(), replies, -threshold, parity)
                        }
                    };
                }
                let (mut best, mut untried) = (NO_SCORE, moves);
                while best < threshold && untried != 0 {
                    let square = next_move(untried, board, parity);
                    untried ^= square.bit();
                    let child = board.after(square, self.kernel.flips(board, square));
                    let parity = parity.after(square);
                    best = best.max(-match EMPTIES {
                        6 => self.shallow::<5>(child, self.kernel.moves(child), -threshold, parity),
                        5 => self.shallow::<4>(child, self.kernel.moves(child), -threshold, parity),
                        _ => self.last_three(child, -threshold, parity),
                    });
                }
                best
            },
        )
    }
}

/// The move to try next: if possible in an odd quadrant, then in a hole of one, then a corner.
#[inline(always)]
fn next_move(mut moves: u64, board: Board, parity: Parity) -> Square {
    for wanted in [parity.odd(), !neighbours(board.empty()), CORNERS] {
        moves = select_unpredictable(moves & wanted == 0, moves, moves & wanted);
    }
    Square::first_of(moves)
}
