//! Discs that can never be flipped, and the limit that they put on the score.

use std::sync::LazyLock;

use kifuforge_othello::Board;

use crate::bounds::WIPE_OUT;
use crate::lines::{self, COLUMN_A};

const INTERIOR: u64 = 0x007e_7e7e_7e7e_7e00;

/// The stable discs of an edge, by the discs of both sides in either order.
static EDGES: LazyLock<Box<[[u8; 256]; 256]>> = LazyLock::new(edges);

/// The stability cutoff: an upper bound below `threshold`, if stable discs prove one.
#[inline(always)]
pub(crate) fn cutoff(board: Board, threshold: i32) -> Option<i32> {
    let ceiling = |kept: u64| WIPE_OUT - 2 * kept.count_ones() as i32;
    // Each empty square endangers some discs, so without many to spare the count is wasted.
    let spare = 3 * board.empty().count_ones() as i32 + 6;
    if ceiling(board.opponent()) + spare > threshold {
        return None;
    }
    Some(ceiling(stable(board.opponent(), board.mover()))).filter(|&ceiling| ceiling < threshold)
}

/// Some of the discs in `own` that no sequence of moves can flip.
#[inline(always)]
fn stable(own: u64, other: u64) -> u64 {
    let [row, column, rising, falling] = full_lines(own | other);
    let mut stable = own & (stable_on_edges(own, other) | row & column & rising & falling);
    loop {
        let safe = |full: u64, step: u32| full | stable << step | stable >> step;
        let held = safe(row, 1) & safe(column, 8) & safe(rising, 7) & safe(falling, 9);
        let grown = stable | held & own & INTERIOR;
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The discs of both sides on the rim that no sequence of moves can flip.
#[inline(always)]
pub(crate) fn stable_on_edges(own: u64, other: u64) -> u64 {
    let edges = &**EDGES;
    let edge = |own: u8, other: u8| edges[usize::from(own)][usize::from(other)];
    let row = |at| u64::from(edge(lines::row(own, at), lines::row(other, at)));
    let column = |at| lines::to_column_a(edge(lines::column(own, at), lines::column(other, at)));
    row(0) | row(7) << 56 | column(0) | column(7) << 7
}

/// For each of the four directions, the squares whose line has no empty square.
#[inline(always)]
fn full_lines(discs: u64) -> [u64; 4] {
    let (mut rows, mut columns) = (discs, discs);
    let [mut down_left, mut down_right, mut up_left, mut up_right] = [!discs; 4];
    for distance in [1, 2, 4] {
        rows &= rows >> distance;
        columns &= columns.rotate_left(8 * distance);
        let (left, right) = (COLUMN_A * (0xff >> distance), COLUMN_A * (0xff << distance & 0xff));
        down_left |= down_left << (7 * distance) & left;
        down_right |= down_right << (9 * distance) & right;
        up_left |= up_left >> (9 * distance) & left;
        up_right |= up_right >> (7 * distance) & right;
    }
    [(rows & COLUMN_A) * 0xff, columns, !(down_left | up_right), !(down_right | up_left)]
}

/// A disc is stable if it survives every next move and is stable then, so full edges come first.
fn edges() -> Box<[[u8; 256]; 256]> {
    let mut edges = vec![[0; 256]; 256];
    for discs in (0..=u8::MAX).rev() {
        for one in (0..=discs).filter(|one| one & !discs == 0) {
            let mut stable = discs;
            for place in (0..8).filter(|place| discs >> place & 1 == 0) {
                for (mover, opponent) in [(one, discs ^ one), (discs ^ one, one)] {
                    let flips = lines::flips(mover, opponent, place);
                    let (mover, opponent) = (mover | flips | 1 << place, opponent ^ flips);
                    stable &= !flips & edges[usize::from(mover)][usize::from(opponent)];
                }
            }
            edges[usize::from(one)][usize::from(discs ^ one)] = stable;
        }
    }
    edges.try_into().expect("there is a row for every byte")
}

#[cfg(test)]
mod tests {
    use kifuforge_othello::Squares;
    use proptest::prelude::*;

    use super::*;

    /// The discs that flip in any order of moves, even if the sides do not take turns.
    fn ever_flipped(board: Board) -> u64 {
        let mut flipped = 0;
        for board in [board, board.passed()] {
            for square in Squares::of(board.moves()) {
                flipped |=
                    board.flips(square) | ever_flipped(board.after(square, board.flips(square)));
            }
        }
        flipped
    }

    proptest! {
        #[test]
        fn no_stable_disc_is_ever_flipped(colours: (u64, u64), holes: [u8; 5]) {
            let discs = holes.iter().fold(u64::MAX, |discs, hole| discs & !(1 << (hole % 64)));
            let own = discs & (colours.0 | colours.1);
            prop_assert_eq!(stable(own, discs ^ own) & ever_flipped(Board::new(own, discs ^ own)), 0);
        }
    }

    #[test]
    fn stability_spreads_from_a_corner() {
        let (triangle, loner) = (0x0103_070f, 1 << 36);
        assert_eq!(stable(triangle | loner, 0), triangle);
    }
}
