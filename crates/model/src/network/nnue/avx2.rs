//! The dense layers in AVX2, with the same results as the portable code.
//!
//! Most values are 0. So a layer goes through its inputs in groups of four, skips the groups that
//! are all 0, and adds each other group's share to all its outputs at once.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32 as add, _mm256_castsi256_ps, _mm256_cmpgt_epi32 as greater,
    _mm256_loadu_si256, _mm256_madd_epi16 as multiply_pairs,
    _mm256_maddubs_epi16 as multiply_bytes, _mm256_max_epi8 as max_bytes, _mm256_movemask_ps,
    _mm256_packs_epi16 as narrow_words, _mm256_packs_epi32 as narrow, _mm256_permute4x64_epi64,
    _mm256_permutevar8x32_epi32 as shuffle, _mm256_set1_epi16, _mm256_set1_epi32 as broadcast,
    _mm256_setr_epi32, _mm256_setzero_si256 as zero, _mm256_srai_epi32,
};
use std::mem::transmute;

use kifuforge_game::Block;

use super::layers::Layers;
use crate::network::design::NNUE_SHIFT;
use crate::network::shape::Layer;

/// The inputs of a group, and the outputs of a vector.
const GROUP: usize = 4;
const LANES: usize = 8;

/// The weights of a group for the outputs of a vector.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Tile([i8; GROUP * LANES]);

/// The weights of the hidden layers, in the order in which they are read.
pub(super) fn tiles(layers: &Layers) -> Vec<Tile> {
    let mut tiles = Vec::with_capacity(layers.weights.len() / size_of::<Tile>());
    for layer in &layers.places[..layers.places.len() - 1] {
        let weights = layers.weights[layer.weights.clone()].as_chunks::<GROUP>().0;
        let groups = layer.inputs.len() / GROUP;
        for group in 0..groups {
            tiles.extend(weights.chunks_exact(LANES * groups).map(|eight| {
                let tile: [_; LANES] = std::array::from_fn(|lane| eight[lane * groups + group]);
                Tile(*tile.as_flattened().first_chunk().expect("it fills a tile"))
            }));
        }
    }
    tiles
}

/// Writes the `values` of the transformer and the hidden layers, and gives the output.
#[target_feature(enable = "avx2,bmi1")]
pub(super) fn forward(
    layers: &Layers,
    tiles: &[Tile],
    accumulators: [&[Block]; 2],
    values: &mut [u8],
) -> i32 {
    let halves = values.as_chunks_mut().0.chunks_exact_mut(accumulators[0].len());
    for (values, accumulator) in halves.zip(accumulators) {
        for (values, Block(sums)) in values.iter_mut().zip(accumulator) {
            let narrowed = narrow_words(load(sums), load(&sums[16..]));
            *values = bytes(_mm256_permute4x64_epi64::<0b11_01_10_00>(narrowed));
        }
    }

    let (last, hidden) = layers.places.split_last().expect("a head has an output");
    for layer in hidden {
        let vectors = layer.outputs.len() / LANES;
        for quarter in 0..vectors / 4 {
            outputs::<4>(4 * quarter, layer, tiles, &layers.biases, values);
        }
        for first in vectors / 4 * 4..vectors {
            outputs::<1>(first, layer, tiles, &layers.biases, values);
        }
    }
    layers.sum(last, 0, values)
}

/// Writes `N` vectors of the outputs of `layer`, from the `first`.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
fn outputs<const N: usize>(
    first: usize,
    layer: &Layer,
    tiles: &[Tile],
    biases: &[i32],
    values: &mut [u8],
) {
    let (vectors, tiles) = (layer.outputs.len() / LANES, &tiles[layer.weights.start / 32..]);
    let biases = &biases[layer.biases.start + first * LANES..];
    let mut sums: [__m256i; N] = std::array::from_fn(|vector| load(&biases[vector * LANES..]));
    let mut add_group = |number: usize, group: [u8; GROUP]| {
        let (inputs, tiles) =
            (broadcast(i32::from_le_bytes(group)), &tiles[number * vectors + first..][..N]);
        for (sum, Tile(weights)) in sums.iter_mut().zip(tiles) {
            // Values have 7 bits, so two products fit 16.
            let pairs = multiply_bytes(inputs, load(weights));
            *sum = add(*sum, multiply_pairs(pairs, _mm256_set1_epi16(1)));
        }
    };
    let (runs, rest) = values[layer.inputs.clone()].as_chunks::<{ 64 * GROUP }>();
    for (run, inputs) in runs.iter().enumerate() {
        let mut left = not_zero(inputs);
        while left != 0 {
            let group = left.trailing_zeros() as usize;
            add_group(64 * run + group, inputs.as_chunks().0[group]);
            left &= left - 1;
        }
    }
    (64 * runs.len()..).zip(rest.as_chunks().0).for_each(|(at, &group)| add_group(at, group));

    let [a, b, c, d] = [0, 1, 2, 3].map(|vector| _mm256_srai_epi32::<NNUE_SHIFT>(sums[vector % N]));
    let narrowed = narrow_words(narrow(a, b), narrow(c, d));
    let outputs = bytes(shuffle(narrowed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
    values[layer.outputs.start + first * LANES..][..N * LANES]
        .copy_from_slice(&outputs[..N * LANES]);
}

/// A bit for each group of `values` that is not all 0.
#[inline]
#[target_feature(enable = "avx2")]
fn not_zero(values: &[u8; 64 * GROUP]) -> u64 {
    let mut groups = 0;
    for (vector, values) in values.as_chunks::<32>().0.iter().enumerate() {
        let bits = _mm256_movemask_ps(_mm256_castsi256_ps(greater(load(values), zero())));
        groups |= (bits as u64) << (LANES * vector);
    }
    groups
}

/// The signed bytes of `vector`, with 0 for the negative ones.
#[inline]
#[target_feature(enable = "avx2")]
fn bytes(vector: __m256i) -> [u8; 32] {
    // SAFETY: both have 32 bytes, of any value.
    unsafe { transmute(max_bytes(vector, zero())) }
}

/// The first vector of `numbers`.
#[inline]
#[target_feature(enable = "avx2")]
fn load<T: Into<i32>>(numbers: &[T]) -> __m256i {
    assert!(size_of_val(numbers) >= size_of::<__m256i>());
    // SAFETY: there are that many bytes, and they are those of integers.
    unsafe { _mm256_loadu_si256(numbers.as_ptr().cast()) }
}
