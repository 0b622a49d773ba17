//! Mobility features: where each side may move, which no pattern of discs alone can see.

use crate::board::CORNERS;
use crate::kernel::Regions;
use crate::{Board, neighbours};

/// Move counts from this one up share their weights.
const MANY_MOVES: usize = 23;
pub(super) const COUNT_PAIRS: usize = (MANY_MOVES + 1).pow(2);

/// Eight squares, each of which is empty, own, the opponent's or a move.
pub(super) const REGION_INDICES: usize = 1 << 16;

/// Where each square of an edge, and of a corner region, goes in the mirror image.
pub(super) const EDGE_MIRROR: [u32; 8] = [7, 6, 5, 4, 3, 2, 1, 0];
pub(super) const CORNER_MIRROR: [u32; 8] = [0, 3, 6, 1, 4, 7, 2, 5];

/// The squares of each region, in the order in which their indices are given.
pub(crate) const EDGES: [u64; 4] = [0xff, 0xff << 56, COLUMN_A, COLUMN_A << 7];
pub(super) const CORNER_REGIONS: [u64; 4] =
    [0x03_0707, 0x07_0703 << 40, 0xe0_e0c0 << 40, 0xc0_e0e0];
pub(crate) const QUADRANTS: [u64; 4] = [QUADRANT, QUADRANT << 4, QUADRANT << 32, QUADRANT << 36];

static EDGE_SQUARES: Regions = Regions::new([
    [0, 1, 2, 3, 4, 5, 6, 7],
    [56, 57, 58, 59, 60, 61, 62, 63],
    [0, 8, 16, 24, 32, 40, 48, 56],
    [7, 15, 23, 31, 39, 47, 55, 63],
]);
static CORNER_SQUARES: Regions = Regions::new([
    [0, 1, 2, 8, 9, 10, 16, 17],
    [56, 57, 58, 48, 49, 50, 40, 41],
    [63, 62, 61, 55, 54, 53, 47, 46],
    [7, 6, 5, 15, 14, 13, 23, 22],
]);

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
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

    /// The index of each edge, with these `moves` marked.
    #[inline(always)]
    pub(super) fn edges(self, moves: u64) -> [usize; 4] {
        self.regions(moves, &EDGE_SQUARES, edge_bytes)
    }

    /// The index of each corner's region, with these `moves` marked.
    #[inline(always)]
    pub(super) fn corners(self, moves: u64) -> [usize; 4] {
        self.regions(moves, &CORNER_SQUARES, corner_bytes)
    }

    /// A move is marked as a disc of both colours. `bytes` is the portable twin of `squares`.
    #[inline(always)]
    fn regions(self, moves: u64, squares: &Regions, bytes: impl Fn(u64) -> [u64; 4]) -> [usize; 4] {
        let (own, other) = (self.board.mover() | moves, self.board.opponent() | moves);
        squares.pack(own, other).unwrap_or_else(|| joined(own, other, bytes))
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

#[inline]
fn edge_bytes(all: u64) -> [u64; 4] {
    let column = |squares: u64| (squares & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080);
    [all & 0xff, all >> 56, column(all) >> 56, column(all >> 7) >> 56]
}

#[inline]
fn corner_bytes(all: u64) -> [u64; 4] {
    let region = |image: u64| image & 0x07 | image >> 5 & 0x38 | image >> 10 & 0xc0;
    let turned = all.reverse_bits();
    [region(all), region(all.swap_bytes()), region(turned), region(turned.swap_bytes())]
}

// Inlined beside the vector code, it would be hoisted out of loops and run for nothing.
#[cfg_attr(target_arch = "x86_64", inline(never))]
fn joined(high: u64, low: u64, bytes: impl Fn(u64) -> [u64; 4]) -> [usize; 4] {
    let (high, low) = (bytes(high), bytes(low));
    std::array::from_fn(|region| (high[region] << 8 | low[region]) as usize)
}

/// The mirror image of each index of a region, given where each of its squares goes.
pub(super) fn mirror_images(mirror: [u32; 8]) -> Vec<u16> {
    let image = |byte: u16| (0..8).map(|bit| (byte >> bit & 1) << mirror[bit]).sum();
    let bytes: Vec<u16> = (0..256).map(image).collect();
    bytes.iter().flat_map(|own| bytes.iter().map(move |other| own << 8 | other)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(discs: u64, colours: u64, moves: u64) {
            let (own, other) = (discs & colours | moves, discs & !colours | moves);
            let mobility = Mobility::of(Board::new(discs & colours, discs & !colours), false);
            prop_assert_eq!(mobility.edges(moves), joined(own, other, edge_bytes));
            prop_assert_eq!(mobility.corners(moves), joined(own, other, corner_bytes));
        }
    }
}
