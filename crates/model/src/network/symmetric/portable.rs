//! Inference as it is defined. Accumulators saturate, and the sums of a head wrap around.

use super::weights::SymmetricNetwork;
use crate::network::shape::{MAX_VALUES, WIDTH_STEP};

/// The output of `head` for a position with these `rows`.
pub(super) fn output(network: &SymmetricNetwork, rows: &[u32], head: usize) -> i32 {
    let mut values = [0; MAX_VALUES];
    transform(network, rows, &mut values[..network.shape.width]);

    let (weights, biases) = network.head(head);
    let mut sum = 0;
    for layer in &network.layers {
        let (inputs, outputs) = values.split_at_mut(layer.outputs.start);
        let weights = weights[layer.weights.clone()].chunks_exact(layer.inputs.len());
        for (output, (weights, bias)) in weights.zip(&biases[layer.biases.clone()]).enumerate() {
            sum = bias.wrapping_add(dot(weights, &inputs[layer.inputs.clone()]));
            if let Some(value) = outputs.get_mut(output) {
                *value = activated(sum);
            }
        }
    }
    sum
}

/// The value of a hidden unit with this `sum`.
#[inline(always)]
pub(super) fn activated(sum: i32) -> i16 {
    (sum >> SymmetricNetwork::HEAD_ONE.ilog2()).clamp(0, i16::MAX.into()) as i16
}

fn transform(network: &SymmetricNetwork, rows: &[u32], values: &mut [i16]) {
    let (table, width) = (network.rows.get(), values.len());
    let blocks = values.as_chunks_mut::<WIDTH_STEP>().0.iter_mut();
    for (block, (values, bias)) in blocks.zip(network.bias().as_chunks().0).enumerate() {
        for view in 0..network.views {
            let mut accumulator: [i8; WIDTH_STEP] = *bias;
            for turn in rows.chunks_exact(network.views) {
                let row = &table[turn[view] as usize * width + block * WIDTH_STEP..][..WIDTH_STEP];
                for (sum, &weight) in accumulator.iter_mut().zip(row) {
                    *sum = sum.saturating_add(weight);
                }
            }
            for (value, sum) in values.iter_mut().zip(accumulator) {
                *value += i16::from(sum.max(0)).pow(2) >> SymmetricNetwork::SQUARE_SHIFT;
            }
        }
    }
}

fn dot(weights: &[i16], values: &[i16]) -> i32 {
    let products = weights.iter().zip(values).map(|(&w, &value)| i32::from(w) * i32::from(value));
    products.fold(0, i32::wrapping_add)
}
