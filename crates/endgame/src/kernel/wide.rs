//! Lanes in an AVX-512 register.

use std::arch::x86_64::*;

use super::lanes::Lanes;
use super::vector::operators;

/// Only the kernel for AVX-512 makes one, so having one proves that the processor has that.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Wide(pub(super) __m512i);

operators! {
    Wide:
    Add add _mm512_add_epi64,
    Sub sub _mm512_sub_epi64,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi64,
    Shr shr _mm512_srlv_epi64,
}

impl Lanes for Wide {
    const COUNT: usize = 8;

    #[inline(always)]
    fn numbers(self) -> Wide {
        // SAFETY: `self` proves that the processor has AVX-512.
        Wide(unsafe { _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) })
    }

    #[inline(always)]
    fn all(self, value: u64) -> Wide {
        // SAFETY: `self` proves that the processor has AVX-512.
        Wide(unsafe { _mm512_set1_epi64(value as i64) })
    }

    #[inline(always)]
    fn count(self, weight: u8) -> Wide {
        // SAFETY: `self` proves that the processor has AVX-512.
        Wide(unsafe { _mm512_mullo_epi16(_mm512_popcnt_epi64(self.0), self.all(weight.into()).0) })
    }

    #[inline(always)]
    fn is_zero(self) -> Wide {
        // SAFETY: `self` proves that the processor has AVX-512.
        Wide(unsafe { _mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0)) })
    }

    #[inline(always)]
    fn least(several: &[Wide]) -> u16 {
        let mut least = several[0].0;
        // SAFETY: the argument proves that the processor has AVX-512.
        unsafe {
            for other in &several[1..] {
                least = _mm512_min_epu16(least, other.0);
            }
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm512_cvtepi64_epi16(least))) as u16
        }
    }

    #[inline(always)]
    fn flattened(several: &[Wide]) -> &[u64] {
        // SAFETY: each is eight plain integers.
        unsafe { std::slice::from_raw_parts(several.as_ptr().cast(), 8 * several.len()) }
    }
}

impl Wide {
    /// The highest bit of each lane that is set, or bit 63 if none is.
    #[inline(always)]
    pub(super) fn highest(self) -> Wide {
        // SAFETY: `self` proves that the processor has AVX-512.
        Wide(unsafe { _mm512_rorv_epi64(self.all(1 << 63).0, _mm512_lzcnt_epi64(self.0)) })
    }

    /// The first `count` lanes, and zeros.
    #[inline(always)]
    pub(super) fn first(self, count: u32) -> Wide {
        // SAFETY: `self` proves that the processor has AVX-512.
        Wide(unsafe { _mm512_maskz_mov_epi64(_bzhi_u32(0xff, count) as u8, self.0) })
    }
}
