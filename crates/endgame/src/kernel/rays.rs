//! The flips of eight moves on eight boards, with AVX-512.

use std::arch::x86_64::*;

use super::avx512::Avx512;
use super::lanes::{Lanes, NO_WRAP, STEPS};
use super::wide::Wide;

/// For each of the [`STEPS`], the squares that seven of them reach from square 0.
const FROM_ZERO: [u64; 4] = {
    let (mut rays, mut at) = ([0; 4], 0);
    while at < 4 * 7 {
        rays[at % 4] |= 1 << (STEPS[at % 4] * (at as u64 / 4 + 1));
        at += 1;
    }
    rays
};

static NUMBERS: [u8; 64] = {
    let (mut squares, mut at) = ([0; 64], 0);
    while at < 64 {
        squares[at] = at as u8;
        at += 1;
    }
    squares
};

/// The rays from one square in each lane. They wrap round the board, but no run follows them there.
pub(super) struct Rays {
    pub(super) origin: Wide,
    above: [Wide; 4],
    below: [Wide; 4],
}

impl Rays {
    /// Those of the first eight `squares`. Square 0 stands in for missing ones.
    #[inline(always)]
    pub(super) fn of_first(_proof: Avx512, squares: u64) -> Rays {
        // SAFETY: the argument proves that the processor has AVX-512.
        let numbers = Wide(unsafe {
            let all = _mm512_loadu_si512(NUMBERS.as_ptr().cast());
            _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_maskz_compress_epi8(squares, all)))
        });
        let all = |value| numbers.all(value);
        // The mask spares the shifts a test of their range.
        let (up, mut above, mut below) = (numbers & all(63), [numbers; 4], [numbers; 4]);
        for line in 0..4 {
            above[line] = all(FROM_ZERO[line]) << up;
            below[line] = all(FROM_ZERO[line].reverse_bits()) >> (all(63) - up);
        }
        Rays { origin: all(1) << up, above, below }
    }

    /// The `other` discs that the side with `own` flips by playing on the origin.
    #[inline(always)]
    pub(super) fn flips(&self, own: Wide, other: Wide) -> Wide {
        let inner = other & own.all(NO_WRAP[0]);
        let across = self.closed(0, own, inner) | self.closed(2, own, inner);
        (across | self.closed(3, own, inner)) & inner | self.closed(1, own, other) & other
    }

    /// The runs of `inner` discs along a line that an `own` disc closes, and some squares that are
    /// not `inner`.
    #[inline(always)]
    fn closed(&self, line: usize, own: Wide, inner: Wide) -> Wide {
        let (above, below) = (self.above[line], self.below[line]);
        // Subtracting one clears the nearest square that ends a run, and sets all before it.
        let borrowed = (above & !inner) - own.all(1);
        let up = above & borrowed & !(own & above & !borrowed).is_zero();
        let anchor = (below & !inner).highest() & own & below;
        up | below & (own.all(0) - anchor)
    }
}
