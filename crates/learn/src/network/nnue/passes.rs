//! The forward and the backward pass of one position.

use kifuforge_game::Block;
use kifuforge_model::{Head, Nnue};

use super::kernels::{AddScaled, Clip, Pack};
use super::tape::{Slope, Tape, Term};
use super::vector::Kernel;
use super::weights::{FloatNnue, record_len};
use crate::network::backprop::Passes;
use crate::network::kernels::grow;

pub(super) struct NnuePasses<'a> {
    network: &'a FloatNnue,
    head: &'a Head,
    tape: &'a mut Tape,
    /// The rows of the views of the positions that have gone forward, and where each view ends.
    rows: Vec<u32>,
    ends: Vec<usize>,
    /// The values of those positions, end to end.
    values: Vec<u8>,
    /// The rest is room for one position.
    extracted: Vec<u32>,
    accumulators: [Vec<Block>; Nnue::VIEWS],
    /// The slope of the loss by each value and by the output.
    slopes: Vec<f32>,
    /// The weights of each unit of a layer whose slope is not 0, with that slope.
    active: Vec<(&'a [f32], f32)>,
}

impl<'a> NnuePasses<'a> {
    /// Passes through `network`, whose [`FloatNnue::head`] is given.
    pub(super) fn new(network: &'a FloatNnue, head: &'a Head, tape: &'a mut Tape) -> Self {
        let sizes = &network.sizes;
        tape.reset((sizes.bias_row >> sizes.part_shift) + 1, network.head.1.len());
        let (rows, values, extracted, active) = Default::default();
        let accumulators = std::array::from_fn(|_| network.rounded(0).to_vec());
        let (ends, slopes) = (vec![0], vec![0.0; head.values() + 1]);
        NnuePasses {
            network,
            head,
            tape,
            rows,
            ends,
            values,
            extracted,
            accumulators,
            slopes,
            active,
        }
    }

    fn score(&mut self) -> f32 {
        let (FloatNnue { sizes, table, .. }, bias) =
            (self.network, self.network.rounded(self.network.sizes.bias_row));
        for (view, accumulator) in self.accumulators.iter_mut().enumerate() {
            let own = self.extracted.as_chunks::<{ Nnue::VIEWS }>().0.iter().map(|turn| turn[view]);
            let first = self.rows.len();
            self.rows.extend(own.clone());
            if !sizes.factors.is_empty() {
                self.rows.extend(own.filter_map(|row| sizes.factors[row as usize]));
            }
            Nnue::accumulate(accumulator, bias, table, [&[], &self.rows[first..]]);
            self.rows.push(sizes.bias_row as u32);
            self.ends.push(self.rows.len());
        }
        let values = grow(&mut self.values, self.head.values());
        let output = self.head.forward(self.accumulators.each_ref().map(Vec::as_slice), values);
        output as f32 * sizes.gain / (Nnue::VALUE_ONE * Nnue::WEIGHT_ONE) as f32
    }

    /// Takes the slope by the output down to the accumulators, and notes those of the units.
    fn through_layers(&mut self, number: usize, position: u32) {
        let (network, values) = (self.network, &self.values[number * self.head.values()..]);
        for (layer, records) in network.sizes.layers.iter().zip(&network.layers).rev() {
            let (inputs, outputs) = self.slopes.split_at_mut(layer.outputs.start);
            let (inputs, outputs) =
                (&mut inputs[layer.inputs.clone()], &outputs[..layer.outputs.len()]);
            let (records, len) = (records.get().as_flattened(), record_len(inputs.len() + 1));
            // Which slopes are 0 cannot be foreseen, so a bit for each is cheaper than a branch.
            let mut left =
                outputs.iter().rfold(0, |bits, &slope| bits << 1 | u128::from(slope != 0.0));
            self.active.clear();
            while left != 0 {
                let unit = left.trailing_zeros() as usize;
                let slope = outputs[unit];
                self.active.push((&records[unit * len..], slope));
                self.tape.slopes[layer.biases.start + unit].push(Slope { position, slope });
                left &= left - 1;
            }
            inputs.fill(0.0);
            AddScaled(inputs, &self.active).run_best();
            Clip(inputs, &values[layer.inputs.clone()]).run_best();
        }
    }
}

impl Passes for NnuePasses<'_> {
    #[inline]
    fn clear(&mut self) {
        self.rows.clear();
        self.ends.truncate(1);
        self.values.clear();
    }

    #[inline]
    fn forward(&mut self, _phase: usize, extract: impl FnOnce(&mut Vec<u32>)) -> (usize, f32) {
        self.extracted.clear();
        extract(&mut self.extracted);
        (self.ends.len() / Nnue::VIEWS, self.score())
    }

    fn backward(&mut self, number: usize, slope: f32) {
        let (sizes, count) = (&self.network.sizes, self.head.values());
        let position = (self.tape.values.len() / count) as u32;
        self.tape.values.extend(&self.values[number * count..][..count]);
        self.slopes[count] = slope * sizes.gain;
        self.through_layers(number, position);
        let floats = &self.slopes[..Nnue::VIEWS * sizes.shape.width];
        Pack(grow(&mut self.tape.gradients, floats.len() / 2), floats).run_best();
        let views = self.ends[Nnue::VIEWS * number..].windows(2).take(Nnue::VIEWS);
        let (terms, shift) = (&mut self.tape.terms[..], sizes.part_shift);
        for (accumulator, ends) in (Nnue::VIEWS as u32 * position..).zip(views) {
            for &row in &self.rows[ends[0]..ends[1]] {
                terms[(row >> shift) as usize].push(Term { row, accumulator });
            }
        }
    }
}
