//! The four lines through a square, one in each lane of a vector.

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64 as add,
    _mm256_and_si256 as and, _mm256_andnot_si256 as not_and, _mm256_castsi256_si128,
    _mm256_cmpeq_epi64 as equal, _mm256_extracti128_si256, _mm256_or_si256 as or,
    _mm256_set1_epi64x, _mm256_setr_epi64x, _mm256_sllv_epi64 as rise, _mm256_srlv_epi64 as fall,
    _mm256_xor_si256 as xor,
};

use super::rays::{INNER, Rays, STEPS};

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn moves(mover: u64, opponent: u64) -> u64 {
    let (own, flippable) = (splat(mover), and(splat(opponent), lanes(INNER)));
    let (one, two) = (steps(1), steps(2));

    // A run has at most six discs: two single steps, then two double ones.
    let (mut rising, mut falling) =
        (and(flippable, rise(own, one)), and(flippable, fall(own, one)));
    rising = or(rising, and(flippable, rise(rising, one)));
    falling = or(falling, and(flippable, fall(falling, one)));
    let rising_pairs = and(flippable, rise(flippable, one));
    let falling_pairs = fall(rising_pairs, one);
    for _ in 0..2 {
        rising = or(rising, and(rising_pairs, rise(rising, two)));
        falling = or(falling, and(falling_pairs, fall(falling, two)));
    }
    union(or(rise(rising, one), fall(falling, one))) & !(mover | opponent)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn flips(mover: u64, opponent: u64, rays: &Rays) -> u64 {
    let (own, other, zero) = (splat(mover), splat(opponent), splat(0));

    // Toward h8, the borrow of a subtraction runs up to the first square that stops the run.
    let ray = lanes(rays.rising);
    let stops = not_and(other, ray);
    let through_stop = and(xor(stops, add(stops, splat(u64::MAX))), ray);
    let rising = not_and(equal(and(through_stop, own), zero), and(through_stop, other));

    // Toward a1, each stop casts a shadow on all squares behind it.
    let ray = lanes(rays.falling);
    let mut shadow = not_and(other, ray);
    for distance in [1, 2, 4] {
        shadow = or(shadow, fall(shadow, steps(distance)));
    }
    let run = not_and(shadow, ray);
    let falling = not_and(equal(and(fall(run, steps(1)), and(own, ray)), zero), run);

    union(or(rising, falling))
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(bits: u64) -> __m256i {
    _mm256_set1_epi64x(bits as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn steps(distance: u32) -> __m256i {
    let far = |line: usize| u64::from(STEPS[line] * distance);
    lanes([far(0), far(1), far(2), far(3)])
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(lanes: __m256i) -> u64 {
    let half = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}
