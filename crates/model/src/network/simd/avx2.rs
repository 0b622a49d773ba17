// SAFETY, for all of this module: only `run` names `Avx2`, so the processor has its instructions.
#![allow(clippy::undocumented_unsafe_blocks, reason = "all have the reason above")]

use std::arch::x86_64::*;

use super::interface::{Kernel, Vector};

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

/// The vector whose halves are `$value`, for `$half` 0 and 1.
macro_rules! halves {
    ($half:ident => $value:expr) => {
        unsafe {
            Avx2([
                {
                    let $half = 0;
                    $value
                },
                {
                    let $half = 1;
                    $value
                },
            ])
        }
    };
}

impl Vector for Avx2 {
    #[inline(always)]
    fn all(sum: i32) -> Self {
        unsafe { Avx2([_mm256_set1_epi32(sum); 2]) }
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        halves!(at => _mm256_adds_epi8(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        halves!(at => _mm256_add_epi16(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        halves!(at => _mm256_sub_epi16(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn add_sums(self, other: Self) -> Self {
        halves!(at => _mm256_add_epi32(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn add_byte_products(self, values: Self, weights: Self) -> Self {
        // Values have 7 bits, so two products fit a word.
        let pairs = halves!(at => _mm256_maddubs_epi16(values.0[at], weights.0[at]));
        self.add_word_products(pairs, Self::all(0x0001_0001))
    }

    #[inline(always)]
    fn add_word_products(self, values: Self, weights: Self) -> Self {
        self.add_sums(halves!(at => _mm256_madd_epi16(values.0[at], weights.0[at])))
    }

    #[inline(always)]
    fn squares<const SHIFT: i32>(self) -> [Self; 2] {
        // Interleaving works within each half of a register, so the middle quarters swap first.
        let zero = Self::zero().0[0];
        let Avx2([first, second]) = halves!(at => _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_max_epi8(self.0[at], zero)));
        let low = unsafe { [_mm256_unpacklo_epi8(first, zero), _mm256_unpackhi_epi8(first, zero)] };
        let high =
            unsafe { [_mm256_unpacklo_epi8(second, zero), _mm256_unpackhi_epi8(second, zero)] };
        [
            halves!(at => _mm256_srli_epi16::<SHIFT>(_mm256_mullo_epi16(low[at], low[at]))),
            halves!(at => _mm256_srli_epi16::<SHIFT>(_mm256_mullo_epi16(high[at], high[at]))),
        ]
    }

    #[inline(always)]
    fn clipped(pair: [Self; 2]) -> Self {
        let packed = halves!(at => _mm256_packs_epi16(pair[at].0[0], pair[at].0[1]));
        let ordered = halves!(at => _mm256_permute4x64_epi64::<0b11_01_10_00>(packed.0[at]));
        halves!(at => _mm256_max_epi8(ordered.0[at], Self::zero().0[0]))
    }

    #[inline(always)]
    fn positive_sums(self) -> u16 {
        let Avx2([low, high]) = halves!(at => _mm256_cmpgt_epi32(self.0[at], Self::zero().0[0]));
        unsafe {
            let (low, high) = (_mm256_castsi256_ps(low), _mm256_castsi256_ps(high));
            (_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8) as u16
        }
    }
}
