// SAFETY, for all of this module: every processor that it is compiled for has NEON, and what is
// transmuted is plain numbers of the same size.
#![allow(clippy::undocumented_unsafe_blocks, reason = "all have the reason above")]

use std::arch::aarch64::*;
use std::array;
use std::mem::transmute;

use super::interface::{Kernel, Vector};

#[derive(Clone, Copy)]
struct Neon([int8x16_t; 4]);

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

impl Neon {
    #[inline(always)]
    fn words(self) -> [int16x8_t; 4] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn sums(self) -> [int32x4_t; 4] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn of_words(quarter: impl Fn(usize) -> int16x8_t) -> Neon {
        Neon(array::from_fn(|at| unsafe { vreinterpretq_s8_s16(quarter(at)) }))
    }

    #[inline(always)]
    fn of_sums(quarter: impl Fn(usize) -> int32x4_t) -> Neon {
        Neon(array::from_fn(|at| unsafe { vreinterpretq_s8_s32(quarter(at)) }))
    }
}

impl Vector for Neon {
    #[inline(always)]
    fn all(sum: i32) -> Self {
        Neon::of_sums(|_| unsafe { vdupq_n_s32(sum) })
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Neon(array::from_fn(|at| unsafe { vqaddq_s8(self.0[at], other.0[at]) }))
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Neon::of_words(|at| unsafe { vaddq_s16(self.words()[at], other.words()[at]) })
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        Neon::of_words(|at| unsafe { vsubq_s16(self.words()[at], other.words()[at]) })
    }

    #[inline(always)]
    fn add_sums(self, other: Self) -> Self {
        Neon::of_sums(|at| unsafe { vaddq_s32(self.sums()[at], other.sums()[at]) })
    }

    #[inline(always)]
    fn add_byte_products(self, values: Self, weights: Self) -> Self {
        Neon::of_sums(|at| unsafe {
            let (values, weights) = (values.0[at], weights.0[at]);
            let low = vmull_s8(vget_low_s8(values), vget_low_s8(weights));
            // Values have 7 bits, so two products fit a word.
            vpadalq_s16(self.sums()[at], vpaddq_s16(low, vmull_high_s8(values, weights)))
        })
    }

    #[inline(always)]
    fn add_word_products(self, values: Self, weights: Self) -> Self {
        self.add_sums(Neon::of_sums(|at| unsafe {
            let (values, weights) = (values.words()[at], weights.words()[at]);
            let low = vmull_s16(vget_low_s16(values), vget_low_s16(weights));
            vpaddq_s32(low, vmull_high_s16(values, weights))
        }))
    }

    #[inline(always)]
    fn squares<const SHIFT: i32>(self) -> [Self; 2] {
        array::from_fn(|half| {
            Neon::of_words(|at| unsafe {
                let active = vmaxq_s8(self.0[2 * half + at / 2], vdupq_n_s8(0));
                let bytes = if at % 2 == 0 { vget_low_s8(active) } else { vget_high_s8(active) };
                vshrq_n_s16::<SHIFT>(vmull_s8(bytes, bytes))
            })
        })
    }

    #[inline(always)]
    fn clipped(pair: [Self; 2]) -> Self {
        Neon(array::from_fn(|at| unsafe {
            let words = &pair[at / 2].words()[at % 2 * 2..];
            vmaxq_s8(vqmovn_high_s16(vqmovn_s16(words[0]), words[1]), vdupq_n_s8(0))
        }))
    }

    #[inline(always)]
    fn positive_sums(self) -> u16 {
        let quarter = |(at, sums)| unsafe {
            let bits = vandq_u32(vcgtzq_s32(sums), transmute::<[u32; 4], uint32x4_t>([1, 2, 4, 8]));
            (vaddvq_u32(bits) as u16) << (4 * at)
        };
        self.sums().into_iter().enumerate().map(quarter).sum()
    }
}
