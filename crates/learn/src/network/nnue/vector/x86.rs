//! The vectors of AVX2 and of AVX-512.
// SAFETY, for all of this file: only `run` leads to these types, and it has checked the processor's
// instructions. What is transmuted is plain numbers of the same size.
#![allow(unsafe_code)]
#![allow(clippy::undocumented_unsafe_blocks, reason = "all have the reason above")]

use std::arch::x86_64::*;
use std::mem::transmute;

use kifuforge_game::cpu;

use super::{HIGH_HALF, Kernel, Packed, ROUNDING, Vector};

#[derive(Clone, Copy)]
struct Avx2(__m256);

#[derive(Clone, Copy)]
struct Avx512(__m512);

/// Runs `kernel` with the widest vectors that divide it in pairs, or else gives it back.
#[inline(always)]
pub(super) fn run<K: Kernel>(kernel: K) -> Result<(), K> {
    #[target_feature(enable = "avx512f")]
    fn wide(kernel: impl Kernel) {
        kernel.run::<16, Avx512>();
    }
    #[target_feature(enable = "avx2")]
    fn narrow(kernel: impl Kernel) {
        kernel.run::<8, Avx2>();
    }
    if cpu::has_avx512() && kernel.floats().is_multiple_of(32) {
        unsafe { wide(kernel) };
    } else if cpu::has_avx2() {
        unsafe { narrow(kernel) };
    } else {
        return Err(kernel);
    }
    Ok(())
}

impl Vector<8> for Avx2 {
    #[inline(always)]
    fn load(floats: &[f32; 8]) -> Self {
        unsafe { Avx2(_mm256_loadu_ps(floats.as_ptr())) }
    }

    #[inline(always)]
    fn of_bytes(bytes: &[u8; 8]) -> Self {
        unsafe {
            Avx2(_mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64(bytes.as_ptr().cast()))))
        }
    }

    #[inline(always)]
    fn unpack(words: &[Packed; 8]) -> [Self; 2] {
        unsafe {
            let words = _mm256_loadu_si256(words.as_ptr().cast());
            let high = _mm256_and_si256(words, _mm256_set1_epi32(HIGH_HALF.cast_signed()));
            let low = _mm256_slli_epi32::<16>(words);
            [Avx2(_mm256_castsi256_ps(low)), Avx2(_mm256_castsi256_ps(high))]
        }
    }

    #[inline(always)]
    fn pack([low, high]: [Self; 2]) -> [Packed; 8] {
        unsafe {
            let rounding = _mm256_set1_epi32(ROUNDING.cast_signed());
            let low = _mm256_add_epi32(_mm256_castps_si256(low.0), rounding);
            let high = _mm256_add_epi32(_mm256_castps_si256(high.0), rounding);
            transmute(_mm256_blend_epi16::<0b1010_1010>(_mm256_srli_epi32::<16>(low), high))
        }
    }

    #[inline(always)]
    fn floats(self) -> [f32; 8] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        unsafe { Avx2(_mm256_add_ps(self.0, other.0)) }
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        unsafe { Avx2(_mm256_mul_ps(self.0, _mm256_set1_ps(factor))) }
    }

    #[inline(always)]
    fn where_inside(self, values: Self, most: f32) -> Self {
        unsafe {
            let above = _mm256_cmp_ps::<_CMP_LT_OQ>(_mm256_setzero_ps(), values.0);
            let below = _mm256_cmp_ps::<_CMP_LT_OQ>(values.0, _mm256_set1_ps(most));
            Avx2(_mm256_and_ps(self.0, _mm256_and_ps(above, below)))
        }
    }
}

impl Vector<16> for Avx512 {
    #[inline(always)]
    fn load(floats: &[f32; 16]) -> Self {
        unsafe { Avx512(_mm512_loadu_ps(floats.as_ptr())) }
    }

    #[inline(always)]
    fn of_bytes(bytes: &[u8; 16]) -> Self {
        unsafe {
            Avx512(_mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(_mm_loadu_si128(bytes.as_ptr().cast()))))
        }
    }

    #[inline(always)]
    fn unpack(words: &[Packed; 16]) -> [Self; 2] {
        unsafe {
            let words = _mm512_loadu_si512(words.as_ptr().cast());
            let high = _mm512_and_si512(words, _mm512_set1_epi32(HIGH_HALF.cast_signed()));
            let low = _mm512_slli_epi32::<16>(words);
            [Avx512(_mm512_castsi512_ps(low)), Avx512(_mm512_castsi512_ps(high))]
        }
    }

    #[inline(always)]
    fn pack([low, high]: [Self; 2]) -> [Packed; 16] {
        unsafe {
            let rounding = _mm512_set1_epi32(ROUNDING.cast_signed());
            let low = _mm512_add_epi32(_mm512_castps_si512(low.0), rounding);
            let high = _mm512_add_epi32(_mm512_castps_si512(high.0), rounding);
            let high = _mm512_and_si512(high, _mm512_set1_epi32(HIGH_HALF.cast_signed()));
            transmute(_mm512_or_si512(_mm512_srli_epi32::<16>(low), high))
        }
    }

    #[inline(always)]
    fn floats(self) -> [f32; 16] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        unsafe { Avx512(_mm512_add_ps(self.0, other.0)) }
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        unsafe { Avx512(_mm512_mul_ps(self.0, _mm512_set1_ps(factor))) }
    }

    #[inline(always)]
    fn where_inside(self, values: Self, most: f32) -> Self {
        unsafe {
            let above = _mm512_cmp_ps_mask::<_CMP_LT_OQ>(_mm512_setzero_ps(), values.0);
            let inside =
                _mm512_mask_cmp_ps_mask::<_CMP_LT_OQ>(above, values.0, _mm512_set1_ps(most));
            Avx512(_mm512_maskz_mov_ps(inside, self.0))
        }
    }
}
