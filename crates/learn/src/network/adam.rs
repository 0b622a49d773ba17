//! The gradient of the dense weights, and Adam to step them.

use kifuforge_game::cpu::accelerated;

use super::kernels::add_scaled;
use super::tape::Tape;
use super::weights::Sizes;

/// How much of the mean gradient, and of its mean square, is kept in a step.
const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-4;

/// Keeps the means of a weight without gradients from becoming denormal, which is slow.
const TINY: f32 = 1e-20;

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

/// Adam's state for some weights.
#[derive(Clone)]
pub(super) struct Adam {
    /// The running means of each weight's gradient, then those of its square, and then the same of a
    /// gradient that is always 1. Those two correct the others while they are still near 0.
    pub(super) means: Vec<f32>,
}

impl Adam {
    pub(super) fn new(weights: usize) -> Adam {
        Adam { means: vec![0.0; 2 * weights + 2] }
    }

    /// Steps the first of the `weights`, as many as it was made for.
    pub(super) fn step(&mut self, weights: &mut [f32], gradient: &[f32], learning_rate: f32) {
        let blend = |mean: f32, value: f32, beta: f32| beta * mean + (1.0 - beta) * value + TINY;
        let (means, ones) = self.means.split_last_chunk_mut().expect("the last two are there");
        *ones = [0, 1].map(|moment| blend(ones[moment], 1.0, BETAS[moment]));
        let (rate, correction) = (learning_rate / ones[0], 1.0 / ones[1]);
        let (means, squares) = means.split_at_mut(means.len() / 2);
        accelerated(
            #[inline(always)]
            || {
                let state = means.iter_mut().zip(squares);
                for ((weight, &slope), (mean, square)) in
                    weights.iter_mut().zip(gradient).zip(state)
                {
                    *mean = blend(*mean, slope, BETAS[0]);
                    *square = blend(*square, slope * slope, BETAS[1]);
                    *weight -= rate * *mean / ((correction * *square).sqrt() + EPSILON);
                }
            },
        );
    }
}
