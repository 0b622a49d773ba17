//! The indices of all placements at once, a lane each, in arrays that compile to vector code.

use crate::{Board, Played, Square, Squares};

/// The most placements that a layout may have.
pub(super) const MAX_LANES: usize = 128;

/// The index of every placement in one position.
///
/// Each is stored less the index of the empty pattern, as if the digits were -1, 0 and 1. Then
/// seeing the board from the other side is a change of sign.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Lanes([i16; MAX_LANES]);

impl Lanes {
    pub(super) const ZERO: Lanes = Lanes([0; MAX_LANES]);

    #[inline(always)]
    pub(super) fn new<const N: usize>(lanes: [i16; N]) -> Lanes {
        let mut indices = Lanes::ZERO;
        indices.0[..N].copy_from_slice(&lanes);
        indices
    }

    #[inline(always)]
    pub(super) fn first<const N: usize>(&self) -> &[i16; N] {
        self.0.first_chunk().expect("no lane count exceeds the most")
    }
}

/// Evaluates `$body` with the constant `$n` set to the least lane count that holds `$lanes`, so
/// that its loops have a fixed length and small layouts do not pay for large ones.
macro_rules! with_lanes {
    ($lanes:expr, $n:ident => $body:expr) => {
        with_lanes!($lanes, $n => $body, 16 48 64 80 96 128)
    };
    ($lanes:expr, $n:ident => $body:expr, $($size:literal)*) => {
        match $lanes {
            $(lanes if lanes <= $size => {
                const $n: usize = $size;
                $body
            })*
            _ => unreachable!("layouts with more placements are refused"),
        }
    };
}
pub(super) use with_lanes;

pub(super) struct Indexer {
    /// What the mover's disc on each square adds to each index.
    place_values: Box<[Lanes; 64]>,
    lanes: usize,
}

impl Indexer {
    pub(super) fn new(placements: &[Vec<Square>]) -> Indexer {
        let mut place_values = Box::new([Lanes::ZERO; 64]);
        for (lane, squares) in placements.iter().enumerate() {
            for (place, square) in squares.iter().rev().enumerate() {
                place_values[square.index()].0[lane] = 3_i16.pow(place as u32);
            }
        }
        Indexer { place_values, lanes: placements.len() }
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> usize {
        self.lanes
    }

    /// The indices of `board`, from scratch.
    #[inline(always)]
    pub(super) fn of<const N: usize>(&self, board: Board) -> [i16; N] {
        let (own, other) = (self.sum::<N>(board.mover()), self.sum::<N>(board.opponent()));
        let mut lanes = [0; N];
        for lane in 0..N {
            lanes[lane] = own[lane] - other[lane];
        }
        lanes
    }

    /// The indices after a move, seen by the next mover.
    #[inline(always)]
    pub(super) fn after<const N: usize>(&self, before: &Lanes, played: &Played) -> [i16; N] {
        let flipped = self.sum::<N>(played.flipped);
        let placed = match played.placed {
            0 => &Lanes::ZERO,
            bit => &self.place_values[Square::first_of(bit).index()],
        };
        let mut lanes = [0; N];
        for lane in 0..N {
            // The steps may overflow 16 bits, but the index that they lead to does not.
            let change = flipped[lane].wrapping_mul(2).wrapping_add(placed.0[lane]);
            lanes[lane] = before.0[lane].wrapping_add(change).wrapping_neg();
        }
        lanes
    }

    #[inline(always)]
    fn sum<const N: usize>(&self, discs: u64) -> [i16; N] {
        let mut sums = [0_i16; N];
        for square in Squares::of(discs) {
            let place_values = &self.place_values[square.index()].0;
            for lane in 0..N {
                sums[lane] = sums[lane].wrapping_add(place_values[lane]);
            }
        }
        sums
    }
}
