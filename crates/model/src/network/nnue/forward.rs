//! The dense layers in vectors.
//!
//! Most values are 0. So a layer goes through its inputs in groups of four, skips the groups that
//! are all 0, and adds each other group's share to all its outputs at once.

use kifuforge_game::Block;

use super::layers::{Layers, clipped};
use crate::network::design::NNUE_SHIFT;
use crate::network::shape::Layer;
use crate::network::simd::{Kernel, Line, SUMS, Vector};

const GROUP: usize = 4;

/// A hidden layer in the order in which it is read. Zeros fill the last vector of its outputs.
pub(super) struct Tiles {
    /// For each group of inputs, its weights for each vector of outputs.
    weights: Vec<Line<[i8; GROUP * SUMS]>>,
    biases: Vec<i32>,
}

impl Tiles {
    pub(super) fn new(layers: &Layers, layer: &Layer) -> Tiles {
        let (groups, vectors) = (layer.inputs.len() / GROUP, layer.outputs.len().div_ceil(SUMS));
        let mut weights = vec![Line([0; GROUP * SUMS]); groups * vectors];
        let units = layers.weights[layer.weights.clone()].as_chunks::<GROUP>().0.chunks(groups);
        for (output, unit) in units.enumerate() {
            for (tiles, group) in weights.chunks_exact_mut(vectors).zip(unit) {
                tiles[output / SUMS].0.as_chunks_mut().0[output % SUMS] = *group;
            }
        }
        let mut biases = layers.biases[layer.biases.clone()].to_vec();
        biases.resize(vectors * SUMS, 0);
        Tiles { weights, biases }
    }

    /// Writes `N` vectors of the `outputs`, from the `first`.
    #[inline(always)]
    fn write<V: Vector, const N: usize>(&self, first: usize, inputs: &[u8], outputs: &mut [u8]) {
        // Two sets of sums take turns, so that no product waits for the last.
        let (mut sums, mut others) = ([V::zero(); N], [V::zero(); N]);
        for (vector, sum) in (first..).zip(&mut sums) {
            *sum = V::load(&self.biases[vector * SUMS..]);
        }
        let vectors = self.biases.len() / SUMS;
        for (run, inputs) in inputs.chunks(64 * GROUP).enumerate() {
            let (mut left, groups) = (not_zero::<V>(inputs), inputs.as_chunks().0);
            while left != 0 {
                let group = left.trailing_zeros() as usize;
                let values = V::all(i32::from_le_bytes(groups[group]));
                let tiles = &self.weights[(64 * run + group) * vectors + first..][..N];
                for (sum, Line(weights)) in sums.iter_mut().zip(tiles) {
                    *sum = sum.add_byte_products(values, V::load(weights));
                }
                (sums, others, left) = (others, sums, left & (left - 1));
            }
        }
        let mut totals = [[0; SUMS]; N];
        for vector in 0..N {
            sums[vector].add_sums(others[vector]).store(&mut totals[vector]);
        }
        let eights = outputs[first * SUMS..].as_chunks_mut::<8>().0;
        for (outputs, totals) in eights.iter_mut().zip(totals.as_flattened().as_chunks::<8>().0) {
            (0..8).for_each(|at| outputs[at] = clipped(totals[at] >> NNUE_SHIFT));
        }
    }
}

/// A bit for each of up to 64 groups of `values`, unless it is known to be all 0.
#[inline(always)]
fn not_zero<V: Vector>(values: &[u8]) -> u64 {
    let Ok(all) = <&[u8; 64 * GROUP]>::try_from(values) else {
        return (1 << (values.len() / GROUP)) - 1;
    };
    let mut groups = 0;
    for (vector, values) in all.as_chunks::<64>().0.iter().enumerate() {
        groups |= u64::from(V::load(values).positive_sums()) << (SUMS * vector);
    }
    groups
}

/// Writes the `values` of the transformer and the hidden layers, and gives the output.
pub(super) struct Forward<'a> {
    pub(super) layers: &'a Layers,
    pub(super) tiles: &'a [Tiles],
    pub(super) accumulators: [&'a [Block]; 2],
    pub(super) values: &'a mut [u8],
}

impl Kernel for Forward<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        let Forward { layers, tiles, accumulators, values } = self;
        let halves = values.chunks_exact_mut(accumulators[0].len() * Block::LANES);
        for (values, accumulator) in halves.zip(accumulators) {
            let ((pairs, odd), (lines, rest)) =
                (accumulator.as_chunks(), values.as_chunks_mut::<64>());
            for (line, [Block(low), Block(high)]) in lines.iter_mut().zip(pairs) {
                V::clipped([V::load(low), V::load(high)]).store(line);
            }
            if let [Block(last)] = odd {
                rest.iter_mut().zip(last).for_each(|(value, &sum)| *value = clipped(sum.into()));
            }
        }

        for (layer, tiles) in layers.places.iter().zip(tiles) {
            let (inputs, outputs) = values[..layer.outputs.end].split_at_mut(layer.outputs.start);
            let (inputs, vectors) = (&inputs[layer.inputs.clone()], tiles.biases.len() / SUMS);
            for pair in 0..vectors / 2 {
                tiles.write::<V, 2>(2 * pair, inputs, outputs);
            }
            if vectors % 2 == 1 {
                tiles.write::<V, 1>(vectors - 1, inputs, outputs);
            }
        }
        layers.sum(&layers.places[tiles.len()], 0, values)
    }

    fn portable(self) -> i32 {
        self.layers.forward(self.accumulators, self.values)
    }
}
