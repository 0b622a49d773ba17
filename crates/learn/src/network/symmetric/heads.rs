//! The gradient of the dense weights.

use kifuforge_game::cpu::accelerated;

use super::tape::Tape;
use super::weights::Sizes;
use crate::network::kernels::add_scaled;

/// Adds the gradient of the dense weights of `head` on the `tapes` to `gradient`.
pub(super) fn gather(sizes: &Sizes, tapes: &[Tape], head: usize, gradient: &mut [f32]) {
    accelerated(
        #[inline(always)]
        || {
            let (weights, biases) = gradient.split_at_mut(sizes.first_bias);
            let (biases, transformer) =
                biases.split_at_mut(sizes.transformer_bias - sizes.first_bias);
            for trace in
                tapes.iter().flat_map(|tape| tape.traces[head].chunks_exact(2 * sizes.values))
            {
                let (values, slopes) = trace.split_at(sizes.values);
                for layer in &sizes.layers {
                    let inputs = &values[layer.inputs.clone()];
                    let units = weights[layer.weights.clone()].chunks_exact_mut(inputs.len());
                    for (weights, &slope) in units.zip(&slopes[layer.outputs.clone()]) {
                        add_scaled(weights, slope, inputs);
                    }
                }
                let (by_accumulator, by_unit) = slopes.split_at(sizes.shape.width);
                biases.iter_mut().zip(by_unit).for_each(|(bias, slope)| *bias += slope);
                add_scaled(transformer, 1.0, by_accumulator);
            }
        },
    );
}
