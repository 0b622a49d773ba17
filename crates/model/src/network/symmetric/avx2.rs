//! Inference in AVX2, with the same results as the portable code.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16 as add, _mm256_add_epi32 as add_wide, _mm256_adds_epi8 as add_bytes,
    _mm256_cvtsi256_si32, _mm256_hadd_epi32 as add_pairs, _mm256_loadu_si256,
    _mm256_madd_epi16 as multiply_pairs, _mm256_max_epi8 as max_bytes, _mm256_max_epi16 as max,
    _mm256_mullo_epi16 as multiply, _mm256_packs_epi32 as narrow,
    _mm256_permute2x128_si256 as halves, _mm256_permute4x64_epi64, _mm256_setzero_si256 as zero,
    _mm256_srai_epi32, _mm256_srli_epi16 as shift_right, _mm256_unpackhi_epi8 as interleave_high,
    _mm256_unpacklo_epi8 as interleave_low,
};
use std::mem::MaybeUninit;

use super::weights::SymmetricNetwork;
use crate::network::shape::{LAYER_STEP, MAX_VALUES, WIDTH_STEP};

const HEAD_SHIFT: i32 = SymmetricNetwork::HEAD_ONE.ilog2() as i32;

/// The values of the layers so far. The room for the widest network is not cleared for each score.
struct Values {
    vectors: [MaybeUninit<__m256i>; MAX_VALUES / LAYER_STEP],
    len: usize,
}

impl Values {
    #[inline(always)]
    fn push(&mut self, vector: __m256i) {
        self.vectors[self.len].write(vector);
        self.len += 1;
    }

    #[inline(always)]
    fn get(&self) -> &[__m256i] {
        // SAFETY: `push` has written the first `len` vectors.
        unsafe { self.vectors[..self.len].assume_init_ref() }
    }
}

/// The output of `head` for a position with these `rows`.
#[target_feature(enable = "avx2")]
pub(super) fn output(network: &SymmetricNetwork, rows: &[u32], head: usize) -> i32 {
    let mut values = Values { vectors: [MaybeUninit::uninit(); _], len: 0 };
    transform(network, rows, &mut values);

    let (weights, biases) = network.head(head);
    let (last, hidden) = network.layers.split_last().expect("a head has an output");
    for layer in hidden {
        let weights = weights[layer.weights.clone()].chunks_exact(LAYER_STEP * layer.inputs.len());
        for (weights, biases) in weights.zip(biases[layer.biases.clone()].chunks_exact(LAYER_STEP))
        {
            let inputs =
                &values.get()[layer.inputs.start / LAYER_STEP..layer.inputs.end / LAYER_STEP];
            let (low, high) = weights.split_at(weights.len() / 2);
            let low = add_wide(eight_dots(low, inputs), load(biases));
            let high = add_wide(eight_dots(high, inputs), load(&biases[8..]));
            let [low, high] =
                [_mm256_srai_epi32::<HEAD_SHIFT>(low), _mm256_srai_epi32::<HEAD_SHIFT>(high)];
            values.push(max(_mm256_permute4x64_epi64::<0b11_01_10_00>(narrow(low, high)), zero()));
        }
    }

    let mut sums = zero();
    for (weights, &value) in
        weights[last.weights.clone()].chunks_exact(LAYER_STEP).zip(values.get())
    {
        sums = add_wide(sums, multiply_pairs(load(weights), value));
    }
    sums = add_wide(sums, halves::<1>(sums, sums));
    sums = add_pairs(sums, sums);
    _mm256_cvtsi256_si32(add_pairs(sums, sums)).wrapping_add(biases[last.biases.start])
}

#[inline]
#[target_feature(enable = "avx2")]
fn transform(network: &SymmetricNetwork, rows: &[u32], values: &mut Values) {
    let (width, highest) = (network.shape.width, rows.iter().fold(0, |most, &row| most.max(row)));
    assert!((highest as usize + 1) * width <= network.rows.get().len(), "there is no such row");
    let mut first = 0;
    // SAFETY: each row is in the network, and each block lies within the width.
    unsafe {
        while first + 2 * WIDTH_STEP <= width {
            transform_block::<2>(network, rows, first, values);
            first += 2 * WIDTH_STEP;
        }
        if first < width {
            transform_block::<1>(network, rows, first, values);
        }
    }
}

/// Transforms `N` vectors of each row, from its weight `first` on.
///
/// # Safety
/// The network must have these `rows`, and these weights in a row.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn transform_block<const N: usize>(
    network: &SymmetricNetwork,
    rows: &[u32],
    first: usize,
    values: &mut Values,
) {
    let (width, views) = (network.shape.width, network.views);
    let (table, turns) = (network.rows.get()[first..].as_ptr(), rows.len() / views);
    let mut bias = [zero(); N];
    for (vector, bias) in bias.iter_mut().enumerate() {
        *bias = load(&network.bias[first + vector * WIDTH_STEP..]);
    }

    let mut squares = [[zero(); 2]; N];
    for view in 0..views {
        let mut sums = bias;
        for turn in 0..turns {
            // SAFETY: there are `turns` rows for each view, and the caller vouches for them.
            let row =
                unsafe { table.add(*rows.get_unchecked(turn * views + view) as usize * width) };
            for (vector, sum) in sums.iter_mut().enumerate() {
                // SAFETY: the caller vouches for these weights.
                let weights = unsafe { _mm256_loadu_si256(row.cast::<__m256i>().add(vector)) };
                *sum = add_bytes(*sum, weights);
            }
        }
        for (squares, sum) in squares.iter_mut().zip(sums) {
            let active = max_bytes(sum, zero());
            let widened = [interleave_low(active, zero()), interleave_high(active, zero())];
            for (square, half) in squares.iter_mut().zip(widened) {
                *square = add(
                    *square,
                    shift_right::<{ SymmetricNetwork::SQUARE_SHIFT }>(multiply(half, half)),
                );
            }
        }
    }
    // Interleaving works within each half of a vector, so the quarters are out of order.
    for [low, high] in squares {
        values.push(halves::<0x20>(low, high));
        values.push(halves::<0x31>(low, high));
    }
}

/// The dot products of `inputs` with the eight rows of `weights`.
#[inline]
#[target_feature(enable = "avx2")]
fn eight_dots(weights: &[i16], inputs: &[__m256i]) -> __m256i {
    let weights = &weights.as_chunks::<LAYER_STEP>().0[..8 * inputs.len()];
    let mut sums = [zero(); 8];
    for (column, &input) in inputs.iter().enumerate() {
        for (row, sum) in sums.iter_mut().enumerate() {
            // SAFETY: `weights` has eight rows, each as long as `inputs`.
            let weights = unsafe { weights.get_unchecked(row * inputs.len() + column) };
            *sum = add_wide(*sum, multiply_pairs(load(weights), input));
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    let low = add_pairs(add_pairs(a, b), add_pairs(c, d));
    let high = add_pairs(add_pairs(e, f), add_pairs(g, h));
    add_wide(halves::<0x20>(low, high), halves::<0x31>(low, high))
}

/// The first vector of `numbers`.
#[inline]
#[target_feature(enable = "avx2")]
fn load<T: Into<i32>>(numbers: &[T]) -> __m256i {
    assert!(size_of_val(numbers) >= size_of::<__m256i>());
    // SAFETY: there are that many bytes, and they are those of integers.
    unsafe { _mm256_loadu_si256(numbers.as_ptr().cast()) }
}
