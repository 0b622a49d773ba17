//! The score of a board with one empty square, from tables and without a branch.

use std::hint::select_unpredictable;

use kifuforge_othello::Square;

use crate::lines::{self, COLUMN_A, GATHER_COLUMN_A, THROUGH};

/// How many discs flip at each place of a line that is otherwise full: in the low byte if the mover
/// plays there, and in the high byte if the opponent does.
///
/// The index is the mover's discs, below a bit that marks the end of the line.
static FLIPPED: [[u16; 512]; 8] = {
    let mut counts = [[0; 512]; 8];
    let mut at = 0;
    while at < 8 * 512 {
        let (place, marked) = (at / 512, at % 512_usize);
        let line = ((1 << (marked | 1).ilog2()) - 1) as u8;
        let (mover, opponent) = (line & marked as u8, line & !marked as u8);
        counts[place][marked] = u16::from_le_bytes([
            lines::flips(mover, opponent, place).count_ones() as u8,
            lines::flips(opponent, mover, place).count_ones() as u8,
        ]);
        at += 1;
    }
    counts
};

/// A line through a square. A product and a shift move its discs into the low bits of a byte.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Line {
    squares: u64,
    factor: u64,
    shift: u32,
    flipped: &'static [u16; 256],
}

static LINES: [[Line; 4]; 64] = {
    let mut all = [[Line { squares: 0, factor: 0, shift: 0, flipped: &[0; 256] }; 4]; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let (square, line) = (at / 4, at % 4);
        let squares = THROUGH[square][line];
        let factor = if line == 1 { GATHER_COLUMN_A >> (square % 8) } else { COLUMN_A };
        let shift = 56 + (squares.wrapping_mul(factor) >> 56).trailing_zeros();
        let place = (squares & !(u64::MAX << square)).count_ones() as usize;
        // A rising diagonal is gathered from its last square to its first.
        let place = if line == 3 { squares.count_ones() as usize - 1 - place } else { place };
        let (_, of_length) = FLIPPED[place].split_at(1 << squares.count_ones());
        let flipped = of_length.first_chunk().expect("a line has at most eight squares");
        all[square][line] = Line { squares, factor, shift, flipped };
        at += 1;
    }
    all
};

impl Line {
    #[inline(always)]
    fn gather(&self, discs: u64) -> u8 {
        ((discs & self.squares).wrapping_mul(self.factor) >> self.shift) as u8
    }
}

/// The final score of the side to move, which has `mover`. All else but `square` is the opponent's.
#[inline(always)]
pub(crate) fn score(mover: u64, square: Square) -> i32 {
    let [row, others @ ..] = &LINES[square.index()];
    let mut flipped = i32::from(row.flipped[usize::from(lines::row(mover, square.row()))]);
    for line in others {
        flipped += i32::from(line.flipped[usize::from(line.gather(mover))]);
    }
    let (lead, won, lost) = (2 * mover.count_ones() as i32 - 63, flipped & 0xff, flipped >> 8);
    let unplayed = if lead > 0 { lead + 1 } else { lead - 1 };
    let after_pass = select_unpredictable(lost > 0, lead - 1 - 2 * lost, unplayed);
    select_unpredictable(won > 0, lead + 1 + 2 * won, after_pass)
}

#[cfg(test)]
mod tests {
    use kifuforge_othello::{Board, Squares};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_score_is_that_of_playing_the_last_square(colours: [u64; 3]) {
            // With few discs of one side, passes are common.
            let few = colours[0] & colours[1] & colours[2];
            for square in Squares::of(u64::MAX) {
                for discs in [colours[0], few, !few] {
                    let board = Board::new(discs & !square.bit(), !discs & !square.bit());
                    let played = match (board.flips(square), board.passed().flips(square)) {
                        (0, 0) => board.margin(),
                        (0, flips) => board.passed().after(square, flips).margin(),
                        (flips, _) => -board.after(square, flips).margin(),
                    };
                    prop_assert_eq!(score(board.mover(), square), played);
                }
            }
        }
    }
}
