//! The dense layers of an NNUE, and their arithmetic as it is defined. Sums wrap around.

use kifuforge_game::Block;

use crate::network::design::{NNUE_SHIFT, NNUE_VALUE_ONE};
use crate::network::shape::Layer;

pub(super) struct Layers {
    pub(super) places: Vec<Layer>,
    pub(super) weights: Vec<i8>,
    pub(super) biases: Vec<i32>,
}

impl Layers {
    /// Writes the `values` of the transformer and the hidden layers, and gives the output.
    pub(super) fn forward(&self, accumulators: [&[Block]; 2], values: &mut [u8]) -> i32 {
        let blocks = values.as_chunks_mut().0.iter_mut().zip(accumulators.into_iter().flatten());
        blocks.for_each(|(values, Block(sums))| *values = sums.map(|sum| clipped(sum.into())));

        let (last, hidden) = self.places.split_last().expect("a head has an output");
        for layer in hidden {
            for output in 0..layer.outputs.len() {
                let sum = self.sum(layer, output, values);
                values[layer.outputs.start + output] = clipped(sum >> NNUE_SHIFT);
            }
        }
        self.sum(last, 0, values)
    }

    #[inline(always)]
    pub(super) fn sum(&self, layer: &Layer, output: usize, values: &[u8]) -> i32 {
        let weights = &self.weights[layer.weights.start + output * layer.inputs.len()..];
        let pairs = weights.iter().zip(&values[layer.inputs.clone()]);
        let products = pairs.map(|(&weight, &value)| i32::from(weight) * i32::from(value));
        products.fold(self.biases[layer.biases.start + output], i32::wrapping_add)
    }
}

#[inline(always)]
pub(super) fn clipped(value: i32) -> u8 {
    value.clamp(0, NNUE_VALUE_ONE) as u8
}
