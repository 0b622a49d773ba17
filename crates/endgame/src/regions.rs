//! Parts of the board that matter for the order of moves.

use kifuforge_othello::Square;

pub(crate) const CORNERS: u64 = 0x8100_0000_0000_0081;

/// Diagonally next to the corners.
pub(crate) const X_SQUARES: u64 = 0x0042_0000_0000_4200;

/// The edges without their corners.
pub(crate) const TOP_AND_BOTTOM: u64 = 0x7e00_0000_0000_007e;
pub(crate) const LEFT_AND_RIGHT: u64 = 0x0081_8181_8181_8100;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

static QUADRANT_OF: [u64; 64] = {
    let mut quadrants = [0; 64];
    let mut at = 0;
    while at < 64 {
        quadrants[at] = QUADRANTS[at / 32 * 2 + at % 8 / 4];
        at += 1;
    }
    quadrants
};

/// The quadrants with an odd number of empty squares. Who moves there first may also move last.
#[derive(Clone, Copy)]
pub(crate) struct Parity(u64);

impl Parity {
    #[inline(always)]
    pub(crate) fn of(empty: u64) -> Parity {
        let mut odd = 0;
        for quadrant in QUADRANTS {
            odd |= quadrant * u64::from((empty & quadrant).count_ones() % 2);
        }
        Parity(odd)
    }

    /// The parity once `square` is filled.
    #[inline(always)]
    pub(crate) fn after(self, square: Square) -> Parity {
        Parity(self.0 ^ QUADRANT_OF[square.index()])
    }

    /// All squares of the odd quadrants.
    #[inline(always)]
    pub(crate) fn odd(self) -> u64 {
        self.0
    }
}
