//! The innermost loop of the evaluation: a weight for each lane, summed.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::sync::Once;

use super::indexer::MAX_LANES;

/// Zeros before and after each ply's weights. They keep every `i16` index in bounds, even where a
/// vector load takes the next weight too.
const MARGIN: usize = (1 << 15) + 2;

/// The weights of every ply, with one for each index. A ply is filled when it is first used.
///
/// They are one block of memory so that the system can map it in huge pages, which makes a
/// lookup much faster. Pages that are never filled cost nothing.
pub(super) struct Unfolded {
    cells: Box<[UnsafeCell<i16>]>,
    is_filled: Box<[Once]>,
    per_ply: usize,
    /// Where each lane's index 0 lies, counted from a ply's first weight.
    origins: [i32; MAX_LANES],
}

// SAFETY: a ply's weights are written within its `Once` and only read after it. Margins are
// never written.
unsafe impl Sync for Unfolded {}

/// The weights of one ply.
#[derive(Clone, Copy)]
pub(super) struct Ply<'a> {
    /// With both margins.
    padded: &'a [i16],
    origins: &'a [i32; MAX_LANES],
}

impl Unfolded {
    /// Room for so many `plies`, and for each lane the place of its index 0.
    pub(super) fn new(plies: usize, per_ply: usize, lanes: &[usize]) -> Unfolded {
        assert!(lanes.iter().all(|&origin| origin < per_ply) && i32::try_from(per_ply).is_ok());
        // An unused lane has index 0, and finds the zero just before the first weight.
        let origins = std::array::from_fn(|lane| lanes.get(lane).map_or(-1, |&at| at as i32));
        let zeros = vec![0_i16; plies * (per_ply + MARGIN) + MARGIN].into_boxed_slice();
        // SAFETY: an `UnsafeCell<i16>` has the layout of an `i16`.
        let cells = unsafe { Box::from_raw(Box::into_raw(zeros) as *mut [UnsafeCell<i16>]) };
        Unfolded { cells, is_filled: (0..plies).map(|_| Once::new()).collect(), per_ply, origins }
    }

    /// The weights of `ply`, which `fill` writes if this is their first use.
    #[inline(always)]
    pub(super) fn ply(&self, ply: usize, fill: impl FnOnce(&mut [i16])) -> Ply<'_> {
        let cells = &self.cells[ply * (self.per_ply + MARGIN)..][..self.per_ply + 2 * MARGIN];
        let first = UnsafeCell::raw_get(cells.as_ptr());
        self.is_filled[ply].call_once(|| {
            // SAFETY: these are the ply's own cells, which nobody else sees before this returns.
            fill(unsafe { std::slice::from_raw_parts_mut(first.add(MARGIN), self.per_ply) });
        });
        // SAFETY: none of these cells is written again.
        let padded = unsafe { std::slice::from_raw_parts(first, cells.len()) };
        Ply { padded, origins: &self.origins }
    }
}

impl Ply<'_> {
    #[inline(always)]
    pub(super) fn weight(self, place: usize) -> i32 {
        self.padded[MARGIN + place].into()
    }

    /// The sum of the weights at these indices.
    #[inline(always)]
    pub(super) fn sum<const N: usize>(self, indices: &[i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if kifuforge_game::cpu::has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { self.sum_avx2(indices) };
        }
        self.sum_portable(indices)
    }

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn sum_portable(self, indices: &[i16]) -> i32 {
        let weight = |(&origin, &index): (&i32, &i16)| {
            i32::from(self.padded[(MARGIN as i32 + origin + i32::from(index)) as usize])
        };
        self.origins.iter().zip(indices).map(weight).sum()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    #[target_feature(enable = "avx2")]
    fn sum_avx2<const N: usize>(self, indices: &[i16; N]) -> i32 {
        use std::arch::x86_64::*;

        let mut sums = _mm256_setzero_si256();
        for (indices, origins) in
            indices.as_chunks::<8>().0.iter().zip(self.origins.as_chunks::<8>().0)
        {
            // SAFETY: the loads take eight values each. The gather reads two weights at an origin
            // plus an `i16`, which the margins keep within `padded`.
            let pairs = unsafe {
                let indices = _mm256_cvtepi16_epi32(_mm_loadu_si128(indices.as_ptr().cast()));
                let places = _mm256_add_epi32(indices, _mm256_loadu_si256(origins.as_ptr().cast()));
                _mm256_i32gather_epi32::<2>(self.padded.as_ptr().add(MARGIN).cast(), places)
            };
            // One times the first weight of each pair, plus zero times the second.
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi32(1)));
        }
        let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(two) + _mm_extract_epi32::<1>(two)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_vector_sum_equals_its_portable_twin(indices: [i16; 16], ply in 0..3_usize) {
            let unfolded = Unfolded::new(3, 70_000, &[0, 35_000, 69_999, 35_000, 12]);
            let ply = unfolded.ply(ply, |weights| {
                weights.iter_mut().zip(0_u32..).for_each(|(weight, n)| *weight = (n * 7919) as i16);
            });
            prop_assert_eq!(ply.sum(&indices), ply.sum_portable(&indices));
        }
    }
}
