//! Picks vector instructions at run time, so that one binary is fast on new processors and
//! still runs on old ones.
//!
//! In the environment, `KIFUFORGE_PORTABLE=1` keeps to the portable code, and
//! `KIFUFORGE_NO_AVX512=1` to AVX2.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

const UNKNOWN: u8 = 0;
const PORTABLE: u8 = 1;
/// AVX2 or NEON.
const VECTORS: u8 = 2;
const AVX512: u8 = 3;

static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Whether AVX2, BMI1, BMI2, LZCNT and POPCNT may all be used.
#[inline(always)]
pub fn has_avx2() -> bool {
    cfg!(target_arch = "x86_64") && reaches(VECTORS)
}

/// Whether, beside those, the parts F, CD, BW, DQ, VL, VBMI2, VNNI and VPOPCNTDQ of AVX-512 may be
/// used. Ice Lake and Zen 4 were the first to have them.
#[inline(always)]
pub fn has_avx512() -> bool {
    cfg!(target_arch = "x86_64") && reaches(AVX512)
}

/// Whether NEON may be used.
#[inline(always)]
pub fn has_neon() -> bool {
    cfg!(all(target_arch = "aarch64", target_feature = "neon")) && reaches(VECTORS)
}

#[inline(always)]
fn reaches(wanted: u8) -> bool {
    let level = LEVEL.load(Ordering::Relaxed);
    level >= wanted || level == UNKNOWN && detect() >= wanted
}

#[cold]
fn detect() -> u8 {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| value == "1");
    let most = if is_set("KIFUFORGE_NO_AVX512") { VECTORS } else { AVX512 };
    let level = if is_set("KIFUFORGE_PORTABLE") { PORTABLE } else { present().min(most) };
    LEVEL.store(level, Ordering::Relaxed);
    level
}

#[cfg(target_arch = "x86_64")]
fn present() -> u8 {
    macro_rules! has {
        ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    let has_avx2 = has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
    let has_avx512 = has!("avx512f" "avx512cd" "avx512bw" "avx512dq" "avx512vl")
        && has!("avx512vbmi2" "avx512vnni" "avx512vpopcntdq");
    match (has_avx2, has_avx512) {
        (true, true) => AVX512,
        (true, false) => VECTORS,
        _ => PORTABLE,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn present() -> u8 {
    VECTORS
}

/// Runs `work` compiled for AVX2, if this processor has it.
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

/// Like [`accelerated`], and compiled for AVX-512 too. That suits loops over long slices.
#[inline(always)]
#[doc(hidden)]
pub fn widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx512() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `has_avx512` has checked every feature that `with_avx512` enables.
        return unsafe { with_avx512(work) };
    }
    accelerated(work)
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
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes no memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}
