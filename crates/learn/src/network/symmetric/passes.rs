//! The forward and the backward pass of one position.

use std::ops::Range;

use kifuforge_game::cpu::accelerated;

use super::tape::{Tape, Term};
use super::weights::{FloatNetwork, MAX_ROW_WEIGHT, MAX_VALUE, SQUARE_SHARE, Sizes};
use crate::network::backprop::Passes;
use crate::network::kernels::{add_scaled, clip, dot, grow, sum_rows, update};

pub(super) struct FloatPasses<'a> {
    sizes: &'a Sizes,
    table: &'a [f32],
    heads: &'a [f32],
    /// The first row of each part but the first.
    parts: &'a [u32],
    tape: &'a mut Tape,
    /// The rows of the positions that have gone forward, end to end.
    rows: Vec<u32>,
    /// For each of them, its clipped accumulators and then its values.
    activations: Vec<f32>,
    positions: Vec<Forward>,
}

#[derive(Clone)]
struct Forward {
    rows: Range<usize>,
    head: usize,
}

impl<'a> FloatPasses<'a> {
    /// Passes through `network`, whose [`FloatNetwork::heads`] are given.
    pub(super) fn new(
        network: &'a FloatNetwork,
        heads: &'a [f32],
        parts: &'a [u32],
        tape: &'a mut Tape,
    ) -> Self {
        let (sizes, table) = (&network.sizes, network.rows.get().as_flattened());
        tape.reset(parts.len() + 1, sizes.shape.heads());
        let (rows, activations, positions) = Default::default();
        FloatPasses { sizes, table, heads, parts, tape, rows, activations, positions }
    }

    fn score(&mut self, first_row: usize, head: usize) -> f32 {
        let Sizes { ref shape, views, first_bias, dense, .. } = *self.sizes;
        accelerated(
            #[inline(always)]
            || {
                let (rows, head) = (&self.rows[first_row..], &self.heads[head * dense..][..dense]);
                let activations =
                    grow(&mut self.activations, views * shape.width + self.sizes.values);
                let (accumulators, values) = activations.split_at_mut(views * shape.width);
                let bias = &head[self.sizes.transformer_bias..];
                for (view, accumulator) in accumulators.chunks_exact_mut(shape.width).enumerate() {
                    let next = (view + 1).min(views - 1);
                    let rows = rows.chunks_exact(views).map(|turn| [turn[view], turn[next]]);
                    sum_rows(accumulator, bias, self.table, rows, saturating_add);
                    accumulator.iter_mut().for_each(|sum| *sum = clip(*sum, 0.0, MAX_ROW_WEIGHT));
                    update(values, accumulator, |value, sum| value + SQUARE_SHARE * sum * sum);
                }

                let mut sum = 0.0;
                for layer in &self.sizes.layers {
                    let (inputs, outputs) = values.split_at_mut(layer.outputs.start);
                    let weights = head[layer.weights.clone()].chunks_exact(layer.inputs.len());
                    let biases = &head[first_bias..][layer.biases.clone()];
                    for ((output, weights), bias) in outputs.iter_mut().zip(weights).zip(biases) {
                        sum = bias + dot(weights, &inputs[layer.inputs.clone()]);
                        *output = clip(sum, 0.0, MAX_VALUE);
                    }
                }
                sum * self.sizes.gain
            },
        )
    }
}

impl Passes for FloatPasses<'_> {
    #[inline]
    fn clear(&mut self) {
        self.rows.clear();
        self.activations.clear();
        self.positions.clear();
    }

    #[inline]
    fn forward(&mut self, phase: usize, extract: impl FnOnce(&mut Vec<u32>)) -> (usize, f32) {
        let first = self.rows.len();
        extract(&mut self.rows);
        let head = self.sizes.shape.head_of(phase);
        self.positions.push(Forward { rows: first..self.rows.len(), head });
        (self.positions.len() - 1, self.score(first, head))
    }

    fn backward(&mut self, number: usize, slope: f32) {
        let Sizes { ref shape, views, dense, values: count, .. } = *self.sizes;
        let (Forward { rows, head }, width) = (self.positions[number].clone(), shape.width);
        accelerated(
            #[inline(always)]
            || {
                let Tape { terms, gradients, squares, traces } = self.tape;
                let activations = &self.activations[number * (views * width + count)..];
                let (accumulators, values) = activations.split_at(views * width);
                let (copy, slopes) = grow(&mut traces[head], 2 * count).split_at_mut(count);
                copy.copy_from_slice(&values[..count]);

                slopes[count - 1] = slope * self.sizes.gain;
                for layer in self.sizes.layers.iter().rev() {
                    let weights = &self.heads[head * dense..][layer.weights.clone()];
                    let (inputs, outputs) = slopes.split_at_mut(layer.outputs.start);
                    let inputs = &mut inputs[layer.inputs.clone()];
                    let units = layer.outputs.clone().zip(weights.chunks_exact(inputs.len()));
                    for (slope, (unit, weights)) in outputs.iter_mut().zip(units) {
                        let is_active = 0.0 < values[unit] && values[unit] < MAX_VALUE;
                        *slope *= f32::from(is_active || unit == count - 1);
                        add_scaled(inputs, *slope, weights);
                    }
                }

                let first = squares.len() as u32;
                let own = grow(gradients, views * width);
                for (gradient, sums) in
                    own.chunks_exact_mut(width).zip(accumulators.chunks_exact(width))
                {
                    update(gradient, sums, |_, sum| {
                        if sum < MAX_ROW_WEIGHT { 2.0 * SQUARE_SHARE * sum } else { 0.0 }
                    });
                    update(gradient, slopes, |by_sum, by_value| by_sum * by_value);
                    squares.push(dot(gradient, gradient) / width as f32);
                }
                slopes[..width].fill(0.0);
                own.chunks_exact(width).for_each(|gradient| add_scaled(slopes, 1.0, gradient));

                for turn in self.rows[rows].chunks_exact(views) {
                    for (accumulator, &row) in (first..).zip(turn) {
                        let part = self.parts.partition_point(|&first| first <= row);
                        terms[part].push(Term { row, accumulator });
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn saturating_add(sum: f32, weight: f32) -> f32 {
    clip(sum + weight, -MAX_ROW_WEIGHT, MAX_ROW_WEIGHT)
}
