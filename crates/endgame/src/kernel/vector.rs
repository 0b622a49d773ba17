//! Lanes in an AVX2 register.

use std::arch::x86_64::*;
use std::mem::transmute;

use kifuforge_game::cpu;

use super::lanes::Lanes;

/// Gives a vector its operators, each of which is one instruction.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $instruction:ident,)*) => {
        $(impl std::ops::$operator for $vector {
            type Output = $vector;

            #[inline(always)]
            fn $method(self, other: $vector) -> $vector {
                // SAFETY: `self` proves that the processor has the instruction.
                $vector(unsafe { $instruction(self.0, other.0) })
            }
        })*

        impl std::ops::Not for $vector {
            type Output = $vector;

            #[inline(always)]
            fn not(self) -> $vector {
                self ^ self.all(u64::MAX)
            }
        }
    };
}
pub(super) use operators;

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Avx2> {
        cpu::has_avx2().then_some(Avx2(()))
    }
}

/// It takes an [`Avx2`] to make one, so having one proves the same.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Vector(__m256i);

operators! {
    Vector:
    Add add _mm256_add_epi64,
    Sub sub _mm256_sub_epi64,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi64,
    Shr shr _mm256_srlv_epi64,
}

impl Lanes for Vector {
    const COUNT: usize = 4;

    #[inline(always)]
    fn numbers(self) -> Vector {
        Vector::new(Avx2(()), [0, 1, 2, 3])
    }

    #[inline(always)]
    fn all(self, value: u64) -> Vector {
        // SAFETY: `self` proves that the processor has AVX2.
        Vector(unsafe { _mm256_set1_epi64x(value as i64) })
    }

    /// Looks up each half of each byte in a table of sixteen, and sums the bytes of a lane.
    #[inline(always)]
    fn count(self, weight: u8) -> Vector {
        let [low, high] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
        let (low, high, half) =
            (low * i64::from(weight), high * i64::from(weight), self.all(0x0f0f_0f0f_0f0f_0f0f));
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let table = _mm256_setr_epi64x(low, high, low, high);
            let first = _mm256_shuffle_epi8(table, (self & half).0);
            let second = _mm256_shuffle_epi8(table, (self >> self.all(4) & half).0);
            Vector(_mm256_sad_epu8(_mm256_add_epi8(first, second), self.all(0).0))
        }
    }

    #[inline(always)]
    fn is_zero(self) -> Vector {
        // SAFETY: `self` proves that the processor has AVX2.
        Vector(unsafe { _mm256_cmpeq_epi64(self.0, self.all(0).0) })
    }

    #[inline(always)]
    fn least(several: &[Vector]) -> u16 {
        let mut least = several[0];
        // SAFETY: the argument proves that the processor has AVX2.
        unsafe {
            for other in &several[1..] {
                least = Vector(_mm256_min_epu16(least.0, other.0));
            }
            let Vector(least) = least | least.all(!0xffff);
            let high = _mm256_extracti128_si256::<1>(least);
            let two = _mm_min_epu16(_mm256_castsi256_si128(least), high);
            _mm_cvtsi128_si32(_mm_minpos_epu16(two)) as u16
        }
    }

    #[inline(always)]
    fn flattened(several: &[Vector]) -> &[u64] {
        // SAFETY: each is four plain integers.
        unsafe { std::slice::from_raw_parts(several.as_ptr().cast(), 4 * several.len()) }
    }
}

impl Vector {
    #[inline(always)]
    pub(super) fn new(_proof: Avx2, values: [u64; 4]) -> Vector {
        // SAFETY: both types are 256 bits of plain integers.
        Vector(unsafe { transmute::<[u64; 4], __m256i>(values) })
    }

    /// All ones in the lanes that are greater than `other`'s, as signed numbers.
    #[inline(always)]
    pub(super) fn exceeds(self, other: Vector) -> Vector {
        // SAFETY: `self` proves that the processor has AVX2.
        Vector(unsafe { _mm256_cmpgt_epi64(self.0, other.0) })
    }

    #[inline(always)]
    pub(super) fn to_array(self) -> [u64; 4] {
        // SAFETY: both types are 256 bits of plain integers.
        unsafe { transmute(self.0) }
    }

    /// The squares that are in any lane.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let two = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_shuffle_epi32::<0x4e>(two))) as u64
        }
    }

    /// The [`Vector::union`] of each of four, in a lane of its own.
    #[inline(always)]
    pub(super) fn unions([Vector(a), Vector(b), Vector(c), Vector(d)]: [Vector; 4]) -> Vector {
        // SAFETY: the arguments prove that the processor has AVX2.
        unsafe {
            let ab = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let cd = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            let crossed = _mm256_permute2x128_si256::<0x21>(ab, cd);
            Vector(_mm256_or_si256(_mm256_blend_epi32::<0xf0>(ab, cd), crossed))
        }
    }
}
