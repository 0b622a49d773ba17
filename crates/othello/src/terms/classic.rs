//! The counts of the classic evaluator, each the mover's minus the opponent's.

use std::sync::LazyLock;

use crate::Board;
use crate::board::{CORNERS, NOT_COLUMN_A, NOT_COLUMN_H};
use crate::symmetry::transpose;

pub(crate) fn stable(board: Board) -> i32 {
    on_edges(board, |edge| edge.stable) + lead(board, corners)
}

pub(crate) fn wings(board: Board) -> i32 {
    on_edges(board, |edge| edge.wings)
}

pub(crate) fn c_squares(board: Board) -> i32 {
    on_edges(board, |edge| edge.c_squares)
}

pub(crate) fn x_squares(board: Board) -> i32 {
    lead(board, own_x_squares)
}

fn lead(board: Board, count: fn(Board) -> u32) -> i32 {
    count(board) as i32 - count(board.passed()) as i32
}

fn on_edges(board: Board, count: fn(EdgeTerms) -> i8) -> i32 {
    edges(board).into_iter().map(|edge| i32::from(count(edge))).sum()
}

fn corners(board: Board) -> u32 {
    (board.mover() & CORNERS).count_ones()
}

fn own_x_squares(board: Board) -> u32 {
    let open = board.empty() & CORNERS;
    let inward = open << 9 | open << 7 | open >> 7 | open >> 9;
    (board.mover() & inward & 0x0042_0000_0000_4200).count_ones()
}

#[inline(always)]
pub(crate) fn openness(board: Board) -> i32 {
    let empty = board.empty();
    let (left, right) = (empty >> 1 & NOT_COLUMN_H, empty << 1 & NOT_COLUMN_A);
    let mut lead = 0;
    for beside in
        [left, right, empty << 8, left << 8, right << 8, empty >> 8, left >> 8, right >> 8]
    {
        lead += (beside & board.mover()).count_ones() as i32;
        lead -= (beside & board.opponent()).count_ones() as i32;
    }
    lead
}

/// The counts on one edge. `stable` leaves out the corners, which two edges share.
#[derive(Clone, Copy)]
struct EdgeTerms {
    stable: i8,
    wings: i8,
    c_squares: i8,
}

impl EdgeTerms {
    fn of_one_side(own: u8, other: u8) -> EdgeTerms {
        const ENDS: u8 = 0b1000_0001;
        const C_SQUARES: u8 = 0b0100_0010;
        const MIDDLE: u8 = 0b0011_1100;
        let anchored =
            |square: u32| square < own.trailing_ones() || 7 - square < own.leading_ones();
        let open = (own | other) & ENDS == 0;
        let holds_middle = own & MIDDLE == MIDDLE;
        let c_squares = (own & C_SQUARES).count_ones() as i8;
        EdgeTerms {
            stable: (1..7).filter(|&square| anchored(square)).count() as i8,
            wings: i8::from(open && holds_middle && c_squares == 1 && other & C_SQUARES == 0),
            c_squares: if open && !holds_middle { c_squares } else { 0 },
        }
    }

    fn lead(own: u8, other: u8) -> EdgeTerms {
        let (own, other) = (Self::of_one_side(own, other), Self::of_one_side(other, own));
        EdgeTerms {
            stable: own.stable - other.stable,
            wings: own.wings - other.wings,
            c_squares: own.c_squares - other.c_squares,
        }
    }
}

/// The terms of all 3^8 edges. A digit is 0 for empty, 1 for the mover and 2 for the opponent.
static EDGES: LazyLock<Vec<EdgeTerms>> = LazyLock::new(|| {
    let discs = |index: u32, digit: u32| {
        (0..8).map(|place| u8::from(index / 3_u32.pow(place) % 3 == digit) << place).sum()
    };
    (0..3_u32.pow(8)).map(|index| EdgeTerms::lead(discs(index, 1), discs(index, 2))).collect()
});

/// The bits of each byte, read as digits in base 3.
const IN_BASE_3: [usize; 256] = {
    let mut values = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        values[bits] = values[bits / 2] * 3 + bits % 2;
        bits += 1;
    }
    values
};

fn edges(board: Board) -> [EdgeTerms; 4] {
    let rims = |discs: u64| {
        let (rows, columns) = (discs.to_le_bytes(), transpose(discs).to_le_bytes());
        [rows[0], rows[7], columns[0], columns[7]].map(|rim| IN_BASE_3[usize::from(rim)])
    };
    let (own, other) = (rims(board.mover()), rims(board.opponent()));
    std::array::from_fn(|edge| EDGES[own[edge] + 2 * other[edge]])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Othello;

    fn count(term: fn(Board) -> i32, top_rows: &str) -> i32 {
        let position = format!("{top_rows} -------- ---OX--- ---XO--- {} X", "-".repeat(24));
        term(position.parse::<Othello>().unwrap().board())
    }

    #[test]
    fn a_stable_disc_counts_once_even_on_two_edges_or_in_two_runs() {
        assert_eq!(count(stable, "XXXOX--O X-------"), 4 - 1);
        assert_eq!(count(stable, "XXXXXXXX --------"), 8);
    }

    #[test]
    fn a_wing_needs_its_other_c_square_empty() {
        assert_eq!(count(wings, "-XXXXX-- --------"), 1);
        assert_eq!(count(wings, "-OOOOO-- --------"), -1);
        assert_eq!(count(wings, "-XXXXXO- --------"), 0);
        assert_eq!(count(wings, "-XXXXXX- --------"), 0);
    }

    #[test]
    fn c_squares_and_x_squares_count_only_beside_empty_corners() {
        assert_eq!(count(c_squares, "-X-XX-X- --------"), 2);
        assert_eq!(count(c_squares, "-XXXXXX- --------"), 0);
        assert_eq!(count(c_squares, "-X-XX--O --------"), 0);
        assert_eq!(count(x_squares, "O------- -X----O-"), -1);
    }

    #[test]
    fn openness_counts_an_empty_square_once_for_each_disc_beside_it() {
        assert_eq!(count(openness, "XX------ --------"), 2 + 4);
    }
}
