//! The features of a board that are no patterns.

use std::sync::LazyLock;

use kifuforge_game::Feature;
use serde::{Deserialize, Serialize};

use crate::Board;
use crate::board::{CORNERS, NOT_COLUMN_A, NOT_COLUMN_H};
use crate::symmetry::transpose;

/// Move counts from this one up share their weights.
const MANY_MOVES: u32 = 23;

/// A feature that is counted over the whole board.
///
/// From [`Term::Stable`] on, the count is the mover's minus the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Term {
    /// Always 1: the worth of having the move.
    Bias,
    /// A table over both sides' numbers of legal moves, each up to 23.
    MoveCounts,
    /// The mover's legal moves.
    Moves,
    /// Edge discs in an unbroken run from a corner.
    Stable,
    /// Edges with empty corners, the middle four discs, one C-square, and the other one empty.
    Wing,
    /// Discs beside a corner, on an edge with empty corners whose middle four are not all owned.
    CSquare,
    /// Discs diagonally beside an empty corner.
    XSquare,
    /// Empty neighbours, summed over discs.
    Openness,
}

impl Term {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Term::Bias => "bias",
            Term::MoveCounts => "move-counts",
            Term::Moves => "moves",
            Term::Stable => "stable",
            Term::Wing => "wing",
            Term::CSquare => "c-square",
            Term::XSquare => "x-square",
            Term::Openness => "openness",
        }
    }

    pub(crate) fn entries(self) -> usize {
        if self == Term::MoveCounts { (MANY_MOVES as usize + 1).pow(2) } else { 1 }
    }

    /// The entry within this term's table, and its count.
    #[inline(always)]
    pub(crate) fn of(self, board: Board) -> Feature {
        match self {
            Term::Bias => Feature::once(0),
            Term::MoveCounts => {
                let own = board.moves().count_ones().min(MANY_MOVES);
                let other = board.passed().moves().count_ones().min(MANY_MOVES);
                Feature::once(own * (MANY_MOVES + 1) + other)
            }
            // The built-in recipes have this one, so it is compiled into their vector code.
            Term::Openness => Feature { entry: 0, count: openness_lead(board) },
            _ => Feature { entry: 0, count: self.classic_count(board) },
        }
    }

    fn classic_count(self, board: Board) -> i32 {
        let lead = |count: fn(Board) -> u32| count(board) as i32 - count(board.passed()) as i32;
        let on_edges = |count: fn(EdgeTerms) -> i8| -> i32 {
            edges(board).into_iter().map(|edge| i32::from(count(edge))).sum()
        };
        match self {
            Term::Bias | Term::MoveCounts => 1,
            Term::Moves => board.moves().count_ones() as i32,
            Term::Stable => on_edges(|edge| edge.stable) + lead(corners),
            Term::Wing => on_edges(|edge| edge.wings),
            Term::CSquare => on_edges(|edge| edge.c_squares),
            Term::XSquare => lead(x_squares),
            Term::Openness => openness_lead(board),
        }
    }
}

fn corners(board: Board) -> u32 {
    (board.mover() & CORNERS).count_ones()
}

fn x_squares(board: Board) -> u32 {
    let open = board.empty() & CORNERS;
    let inward = open << 9 | open << 7 | open >> 7 | open >> 9;
    (board.mover() & inward & 0x0042_0000_0000_4200).count_ones()
}

#[inline(always)]
fn openness_lead(board: Board) -> i32 {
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

    fn count(term: Term, top_rows: &str) -> i32 {
        let position = format!("{top_rows} -------- ---OX--- ---XO--- {} X", "-".repeat(24));
        term.of(position.parse::<Othello>().unwrap().board()).count
    }

    #[test]
    fn a_stable_disc_counts_once_even_on_two_edges_or_in_two_runs() {
        assert_eq!(count(Term::Stable, "XXXOX--O X-------"), 4 - 1);
        assert_eq!(count(Term::Stable, "XXXXXXXX --------"), 8);
    }

    #[test]
    fn a_wing_needs_its_other_c_square_empty() {
        assert_eq!(count(Term::Wing, "-XXXXX-- --------"), 1);
        assert_eq!(count(Term::Wing, "-OOOOO-- --------"), -1);
        assert_eq!(count(Term::Wing, "-XXXXXO- --------"), 0);
        assert_eq!(count(Term::Wing, "-XXXXXX- --------"), 0);
    }

    #[test]
    fn c_squares_and_x_squares_count_only_beside_empty_corners() {
        assert_eq!(count(Term::CSquare, "-X-XX-X- --------"), 2);
        assert_eq!(count(Term::CSquare, "-XXXXXX- --------"), 0);
        assert_eq!(count(Term::CSquare, "-X-XX--O --------"), 0);
        assert_eq!(count(Term::XSquare, "O------- -X----O-"), -1);
    }

    #[test]
    fn openness_counts_an_empty_square_once_for_each_disc_beside_it() {
        assert_eq!(count(Term::Openness, "XX------ --------"), 2 + 4);
    }
}
