//! Mobility features: where each side may move, which no pattern of discs alone can see.

use super::region::{COLUMN_A, Region};
use crate::board::CORNERS;
use crate::{Board, neighbours};

/// Move counts from this one up share their weights.
const MANY_MOVES: usize = 23;
pub(super) const COUNT_PAIRS: usize = (MANY_MOVES + 1).pow(2);

/// The squares of each region, in the order in which their indices are given.
pub(crate) const EDGES: [u64; 4] = [0xff, 0xff << 56, COLUMN_A, COLUMN_A << 7];
pub(super) const CORNER_REGIONS: [u64; 4] =
    [0x03_0707, 0x07_0703 << 40, 0xe0_e0c0 << 40, 0xc0_e0e0];
pub(crate) const QUADRANTS: [u64; 4] = [QUADRANT, QUADRANT << 4, QUADRANT << 32, QUADRANT << 36];

const QUADRANT: u64 = 0x0f0f_0f0f;
pub(crate) const QUADRANT_INDICES: usize = 17 * 8 * 8;

/// A board with the legal moves of both sides.
#[derive(Clone, Copy)]
pub(crate) struct Mobility {
    pub(super) board: Board,
    /// The mover's legal moves.
    pub(crate) moves: u64,
    /// The opponent's, were it their turn.
    pub(crate) threats: u64,
}

impl Mobility {
    /// Unless the moves `are_needed`, they are left empty.
    #[inline(always)]
    pub(crate) fn of(board: Board, are_needed: bool) -> Mobility {
        let (moves, threats) =
            if are_needed { (board.moves(), board.passed().moves()) } else { (0, 0) };
        Mobility { board, moves, threats }
    }

    /// The index of both sides' numbers of moves to these `squares`.
    #[inline(always)]
    pub(super) fn counts(self, squares: u64) -> usize {
        let count = |moves: u64| ((moves & squares).count_ones() as usize).min(MANY_MOVES);
        count(self.moves) * (MANY_MOVES + 1) + count(self.threats)
    }

    /// All squares but those beside an empty corner.
    #[inline(always)]
    pub(super) fn safe_squares(self) -> u64 {
        !neighbours(self.board.empty() & CORNERS)
    }

    /// The packed index of each of the four regions of a kind, with these `moves` marked.
    #[inline(always)]
    pub(super) fn regions(self, region: &Region, moves: u64) -> [usize; 4] {
        region.packed(self.board.mover() | moves, self.board.opponent() | moves)
    }

    /// For each quarter of the board, the index of its empty squares and each side's moves there.
    #[inline(always)]
    pub(crate) fn quadrants(self) -> [usize; 4] {
        QUADRANTS.map(|quadrant| {
            let count = |squares: u64| (squares & quadrant).count_ones() as usize;
            count(self.board.empty()) << 6
                | count(self.moves).min(7) << 3
                | count(self.threats).min(7)
        })
    }
}
