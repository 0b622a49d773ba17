// SAFETY, for all of this module: only `run` names `Avx512`, so the processor has its instructions.
#![allow(clippy::undocumented_unsafe_blocks, reason = "all have the reason above")]

use std::arch::x86_64::*;

use super::interface::{Kernel, Vector};

#[derive(Clone, Copy)]
struct Avx512(__m512i);

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,bmi1")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

impl Vector for Avx512 {
    #[inline(always)]
    fn all(sum: i32) -> Self {
        unsafe { Avx512(_mm512_set1_epi32(sum)) }
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_adds_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_add_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_sub_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    fn add_sums(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_add_epi32(self.0, other.0)) }
    }

    #[inline(always)]
    fn add_byte_products(self, values: Self, weights: Self) -> Self {
        unsafe { Avx512(_mm512_dpbusd_epi32(self.0, values.0, weights.0)) }
    }

    #[inline(always)]
    fn add_word_products(self, values: Self, weights: Self) -> Self {
        unsafe { Avx512(_mm512_dpwssd_epi32(self.0, values.0, weights.0)) }
    }

    #[inline(always)]
    fn squares<const SHIFT: i32>(self) -> [Self; 2] {
        unsafe {
            let (active, shift) =
                (_mm512_max_epi8(self.0, Self::zero().0), _mm_cvtsi32_si128(SHIFT));
            let low = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(active));
            let high = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(active));
            [
                Avx512(_mm512_srl_epi16(_mm512_mullo_epi16(low, low), shift)),
                Avx512(_mm512_srl_epi16(_mm512_mullo_epi16(high, high), shift)),
            ]
        }
    }

    #[inline(always)]
    fn clipped([low, high]: [Self; 2]) -> Self {
        unsafe {
            // Packing takes eight words from each in turn.
            let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            let bytes = _mm512_permutexvar_epi64(order, _mm512_packs_epi16(low.0, high.0));
            Avx512(_mm512_max_epi8(bytes, Self::zero().0))
        }
    }

    #[inline(always)]
    fn positive_sums(self) -> u16 {
        unsafe { _mm512_cmpgt_epi32_mask(self.0, Self::zero().0) }
    }
}
