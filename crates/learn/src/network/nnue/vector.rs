//! Eight floats, in AVX2 and in portable code with the same results.
//!
//! The compiler vectorises the loops that use these poorly by itself.
#![allow(unsafe_code)]

/// Sixteen floats with half their bits, as in bfloat16. A word has one of the first eight in its
/// low half, and one of the others in its high half.
pub(super) type Packed = [u32; 8];

const HIGH_HALF: u32 = 0xffff_0000;
/// Adding this to a float's bits rounds its high half.
const ROUNDING: u32 = 0x8000;

pub(super) trait Vector: Copy {
    fn load(floats: &[f32; 8]) -> Self;
    fn of_bytes(bytes: &[u8; 8]) -> Self;
    fn unpack(words: &Packed) -> [Self; 2];
    fn pack(pair: [Self; 2]) -> Packed;
    fn floats(self) -> [f32; 8];
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: f32) -> Self;
    /// With 0 in each lane in which `values` is not strictly between 0 and `most`.
    fn where_inside(self, values: Self, most: f32) -> Self;
}

/// Work that can be done with any kind of vector.
pub(super) trait Kernel: Sized {
    /// It must be inlined always, as must all that it calls.
    fn run<V: Vector>(self);

    /// Runs it with the best kind that this processor has.
    fn run_best(self) {
        #[cfg(target_arch = "x86_64")]
        if kifuforge_game::cpu::has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::run(self) };
        }
        self.run::<[f32; 8]>();
    }
}

impl Vector for [f32; 8] {
    #[inline(always)]
    fn load(floats: &[f32; 8]) -> Self {
        *floats
    }

    #[inline(always)]
    fn of_bytes(bytes: &[u8; 8]) -> Self {
        bytes.map(f32::from)
    }

    #[inline(always)]
    fn unpack(words: &Packed) -> [Self; 2] {
        [words.map(|it| f32::from_bits(it << 16)), words.map(|it| f32::from_bits(it & HIGH_HALF))]
    }

    #[inline(always)]
    fn pack([low, high]: [Self; 2]) -> Packed {
        let rounded = |float: f32| float.to_bits().wrapping_add(ROUNDING);
        std::array::from_fn(|lane| rounded(low[lane]) >> 16 | rounded(high[lane]) & HIGH_HALF)
    }

    #[inline(always)]
    fn floats(self) -> [f32; 8] {
        self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane] + other[lane])
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self.map(|float| float * factor)
    }

    #[inline(always)]
    fn where_inside(self, values: Self, most: f32) -> Self {
        let is_inside = |lane: usize| 0.0 < values[lane] && values[lane] < most;
        std::array::from_fn(|lane| if is_inside(lane) { self[lane] } else { 0.0 })
    }
}

// SAFETY, for all of this module: only `run` names `Avx2`, so the processor has its instructions. What
// is transmuted is plain numbers of the same size.
#[cfg(target_arch = "x86_64")]
#[allow(clippy::undocumented_unsafe_blocks, reason = "all have the reason above")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{HIGH_HALF, Kernel, Packed, ROUNDING, Vector};

    #[derive(Clone, Copy)]
    struct Avx2(__m256);

    #[target_feature(enable = "avx2")]
    pub(super) fn run(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }

    impl Vector for Avx2 {
        #[inline(always)]
        fn load(floats: &[f32; 8]) -> Self {
            unsafe { Avx2(_mm256_loadu_ps(floats.as_ptr())) }
        }

        #[inline(always)]
        fn of_bytes(bytes: &[u8; 8]) -> Self {
            unsafe {
                Avx2(_mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64(
                    bytes.as_ptr().cast(),
                ))))
            }
        }

        #[inline(always)]
        fn unpack(words: &Packed) -> [Self; 2] {
            unsafe {
                let words = _mm256_loadu_si256(words.as_ptr().cast());
                let high = _mm256_and_si256(words, _mm256_set1_epi32(HIGH_HALF.cast_signed()));
                [
                    Avx2(_mm256_castsi256_ps(_mm256_slli_epi32::<16>(words))),
                    Avx2(_mm256_castsi256_ps(high)),
                ]
            }
        }

        #[inline(always)]
        fn pack([low, high]: [Self; 2]) -> Packed {
            unsafe {
                let rounding = _mm256_set1_epi32(ROUNDING.cast_signed());
                let low =
                    _mm256_srli_epi32::<16>(_mm256_add_epi32(_mm256_castps_si256(low.0), rounding));
                let high = _mm256_add_epi32(_mm256_castps_si256(high.0), rounding);
                transmute(_mm256_blend_epi16::<0b1010_1010>(low, high))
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
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    struct Everything<'a>(([f32; 8], [u8; 8], f32), &'a mut Packed);

    impl Kernel for Everything<'_> {
        #[inline(always)]
        fn run<V: Vector>(self) {
            let (floats, bytes) = (V::load(&self.0.0), V::of_bytes(&self.0.1));
            let [low, high] = V::unpack(&V::pack([floats.times(self.0.2), bytes]));
            *self.1 = V::pack([low.plus(high), floats.where_inside(bytes, 127.0)]);
        }
    }

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(
            numbers in ([const { -9.0..9.0_f32 }; 8], [const { 0..=127_u8 }; 8], -9.0..9.0_f32),
        ) {
            let (mut best, mut portable) = ([0; 8], [1; 8]);
            Everything(numbers, &mut best).run_best();
            Everything(numbers, &mut portable).run::<[f32; 8]>();
            prop_assert_eq!(best, portable);
        }
    }
}
