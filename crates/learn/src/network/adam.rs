//! Adam.

use kifuforge_game::cpu::widest;

/// How much of the mean gradient, and of its mean square, is kept in a step.
const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-4;

/// Keeps the means of a weight without gradients from becoming denormal, which is slow.
const TINY: f32 = 1e-20;

/// How many floats of state some `weights` need. They start at 0: the running means of each
/// weight's gradient, then those of its square, and then the same of a gradient that is always 1.
/// Those two correct the others while they are still near 0.
pub(super) const fn state_len(weights: usize) -> usize {
    2 * weights + 2
}

/// Steps the first of the `weights`, as many as the `state` is for.
pub(super) fn step(weights: &mut [f32], state: &mut [f32], gradient: &[f32], learning_rate: f32) {
    let blend = |mean: f32, value: f32, beta: f32| beta * mean + (1.0 - beta) * value + TINY;
    let (means, ones) = state.split_last_chunk_mut().expect("the last two are there");
    *ones = [0, 1].map(|moment| blend(ones[moment], 1.0, BETAS[moment]));
    let (rate, correction) = (learning_rate / ones[0], 1.0 / ones[1]);
    let (means, squares) = means.split_at_mut(means.len() / 2);
    widest(
        #[inline(always)]
        || {
            let state = means.iter_mut().zip(squares);
            for ((weight, &slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(state) {
                *mean = blend(*mean, slope, BETAS[0]);
                *square = blend(*square, slope * slope, BETAS[1]);
                *weight -= rate * *mean / ((correction * *square).sqrt() + EPSILON);
            }
        },
    );
}
