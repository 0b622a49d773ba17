//! Picks vector instructions at run time, so that one binary is fast on new processors and
//! still runs on old ones.
//!
//! Setting `KIFUFORGE_PORTABLE=1` in the environment keeps to the portable code.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

const UNKNOWN: u8 = 0;
const PORTABLE: u8 = 1;
const AVX2: u8 = 2;

static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Whether AVX2, BMI1, BMI2, LZCNT and POPCNT may all be used.
#[inline(always)]
pub fn has_avx2() -> bool {
    let level = LEVEL.load(Ordering::Relaxed);
    cfg!(target_arch = "x86_64") && (level == AVX2 || level == UNKNOWN && detect())
}

#[cold]
fn detect() -> bool {
    #[cfg(target_arch = "x86_64")]
    let present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    let present = false;
    let usable = present && std::env::var_os("KIFUFORGE_PORTABLE").is_none_or(|set| set != "1");
    LEVEL.store(if usable { AVX2 } else { PORTABLE }, Ordering::Relaxed);
    usable
}

/// Runs `work` compiled for the best instructions that this processor has.
///
/// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`, and
/// wrap the body of a hot function rather than a call to it.
///
/// ```
/// let bits = kifuforge_game::cpu::accelerated(#[inline(always)] || 0xff_u64.count_ones());
/// assert_eq!(bits, 8);
/// ```
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[inline(never)]
        fn without<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `has_avx2` has checked every feature that `with_avx2` enables.
        if has_avx2() { unsafe { with_avx2(work) } } else { without(work) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    work()
}

/// Asks the processor to start loading `value`, which will be needed soon.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
