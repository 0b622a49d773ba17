//! The score of a board with one empty square, from tables and without a branch.

use std::hint::select_unpredictable;

use kifuforge_othello::Square;

use crate::kernel::Kernel;
use crate::lines;

/// How many discs flip at each place of a line that is otherwise full, by the mover's discs.
static FLIPPED: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut at = 0;
    while at < 8 * 256 {
        let (place, mover) = (at / 256, at as u8);
        counts[place][mover as usize] = lines::flips(mover, !mover, place).count_ones() as u8;
        at += 1;
    }
    counts
};

/// The final score of the side to move, which has `mover`. All else but `square` is the opponent's.
#[inline(always)]
pub(crate) fn score(kernel: impl Kernel, mover: u64, square: Square) -> i32 {
    let lead = 2 * mover.count_ones() as i32 - 63;
    let (won, lost) = (kernel.last_flips(mover, square), kernel.last_flips(!mover, square));
    let unplayed = if lead > 0 { lead + 1 } else { lead - 1 };
    let after_pass = select_unpredictable(lost > 0, lead - 1 - 2 * lost, unplayed);
    select_unpredictable(won > 0, lead + 1 + 2 * won, after_pass)
}

/// How many discs the side with these `discs` flips on the last empty `square`.
#[inline(always)]
pub(crate) fn flipped(discs: u64, square: Square) -> i32 {
    let (column, row) = (square.column(), square.row());
    let [_, _, falling, rising] = lines::THROUGH[square.index()];
    let count = |place: usize, line: u8| i32::from(FLIPPED[place][usize::from(line)]);
    count(column, lines::row(discs, row))
        + count(row, lines::column(discs, column))
        + count(column, lines::diagonal(discs & falling))
        + count(column, lines::diagonal(discs & rising))
}
