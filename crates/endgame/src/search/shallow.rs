//! A handful of empty squares: no table and no sorting, only moves in odd quadrants first.

use kifuforge_game::cpu::accelerated;
use kifuforge_othello::{Board, Square};

use super::Search;
use crate::bounds::NO_SCORE;
use crate::regions::{CORNERS, Parity};
use crate::stability;

impl Search<'_> {
    /// Tests a board that is too small for the middle tier.
    pub(super) fn near_end(&mut self, board: Board, moves: u64, bar: i32) -> i32 {
        accelerated(
            #[inline(always)]
            move || {
                let parity = Parity::of(board.empty());
                match board.empty().count_ones() {
                    6 => self.shallow::<6>(board, moves, bar, parity),
                    5 => self.shallow::<5>(board, moves, bar, parity),
                    4 => self.shallow::<4>(board, moves, bar, parity),
                    3 => self.last_three(board, bar, parity),
                    _ => self.last_few(board),
                }
            },
        )
    }

    #[inline(always)]
    pub(super) fn shallow<const EMPTIES: u32>(
        &mut self,
        board: Board,
        moves: u64,
        bar: i32,
        parity: Parity,
    ) -> i32 {
        accelerated(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(ceiling) = stability::ceiling_below(board, bar) {
                    return ceiling;
                }
                if moves == 0 {
                    return match board.passed().moves() {
                        0 => board.margin(),
                        replies => -self.shallow::<EMPTIES>(board.passed(), replies, -bar, parity),
                    };
                }
                let (mut best, mut untried) = (NO_SCORE, moves);
                while (best < bar) & (untried != 0) {
                    let square = Square::first_of(prefer(prefer(untried, parity.odd()), CORNERS));
                    untried ^= square.bit();
                    let child = board.after(square, board.flips(square));
                    let parity = parity.after(square);
                    best = best.max(-match EMPTIES {
                        6 => self.shallow::<5>(child, child.moves(), -bar, parity),
                        5 => self.shallow::<4>(child, child.moves(), -bar, parity),
                        _ => self.last_three(child, -bar, parity),
                    });
                }
                best
            },
        )
    }
}

/// Those of `squares` that are `wanted`, or all if none is.
#[inline(always)]
fn prefer(squares: u64, wanted: u64) -> u64 {
    std::hint::select_unpredictable(squares & wanted == 0, squares, squares & wanted)
}
