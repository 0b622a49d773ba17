//! An NNUE while it is learned: floats, in which 1 stands for what the integers call one, and the
//! integers that they round to.

use kifuforge_game::cpu::widest;
use kifuforge_game::{Block, Unit};
use kifuforge_model::{Head, Layer, Nnue, Shape};
use rand::RngExt;

use crate::aligned::Rows;
use crate::network::adam;
use crate::network::kernels::clip;
use crate::seeds::{Purpose, generator};

pub(super) const VALUE_ONE: f32 = Nnue::VALUE_ONE as f32;
const WEIGHT_ONE: f32 = Nnue::WEIGHT_ONE as f32;

/// The rows are stepped in at most this many parts.
const MAX_PARTS: usize = 64;

pub(super) struct FloatNnue {
    pub(super) sizes: Sizes,
    /// The record of each row: the network's own, then the factors, and last the bias.
    pub(super) rows: Rows<1>,
    /// Those rows, rounded.
    pub(super) table: Vec<Block>,
    /// The record of each unit of each layer. Its weights end with its bias.
    pub(super) layers: Vec<Rows<1>>,
    /// The weights and the biases of the layers, rounded.
    pub(super) head: (Vec<i8>, Vec<i32>),
}

pub(super) struct Sizes {
    pub(super) shape: Shape,
    pub(super) layers: Vec<Layer>,
    /// For each of the network's own rows, the row of its factor. Empty if none has one.
    pub(super) factors: Vec<Option<u32>>,
    pub(super) own_rows: usize,
    pub(super) bias_row: usize,
    /// A part has two to the power of this many rows.
    pub(super) part_shift: u32,
    /// What an output of 1 is worth in the game's unit.
    pub(super) gain: f32,
}

/// The floats of a *record*, which keeps together all that a step needs: some `weights`, Adam's state
/// for them, and the number of their terms so far. It ends with a cache line.
pub(super) const fn record_len(weights: usize) -> usize {
    (weights + adam::state_len(weights) + 1).next_multiple_of(16)
}

/// The weights, Adam's state and the count of a `record` of `len` weights.
#[inline(always)]
pub(super) fn split(record: &mut [f32], len: usize) -> (&mut [f32], &mut [f32], &mut f32) {
    let (weights, rest) = record.split_at_mut(len);
    let (state, rest) = rest.split_at_mut(adam::state_len(len));
    (weights, state, &mut rest[0])
}

impl FloatNnue {
    /// A network of zeros with this many `rows`, which have these `factors`.
    pub(super) fn zeros(shape: Shape, unit: Unit, rows: usize, factors: &[Option<u32>]) -> Self {
        let bias_row = rows + factors.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let (layers, (weights, biases)) = (shape.layers(), shape.head_size());
        let records = |count: usize, weights| Rows::filled(count * record_len(weights), 0.0);
        FloatNnue {
            rows: records(bias_row + 1, shape.width),
            table: vec![Block::default(); (bias_row + 1) * shape.width / Block::LANES],
            layers: layers
                .iter()
                .map(|it| records(it.outputs.len(), it.inputs.len() + 1))
                .collect(),
            head: (vec![0; weights], vec![0; biases]),
            sizes: Sizes {
                layers,
                factors: factors.iter().map(|it| it.map(|factor| rows as u32 + factor)).collect(),
                own_rows: rows,
                bias_row,
                part_shift: (bias_row + 1).div_ceil(MAX_PARTS).next_power_of_two().ilog2(),
                gain: shape.design.gain(unit),
                shape,
            },
        }
    }

    /// Makes it a network that scores all positions 0. Its rows stay zeros, so that those which no
    /// position has do no harm and pack well. Random layers make the units differ.
    pub(super) fn randomise(&mut self, seed: u64) {
        let mut random = generator(seed, Purpose::FirstWeights, 0);
        let mut draw = |spread: f32| spread * (2.0 * random.random::<f32>() - 1.0);
        let mut values = Vec::from_iter((0..self.sizes.shape.width).map(|_| 0.2 + draw(0.2)));
        self.row_mut(self.sizes.bias_row).copy_from_slice(&values);
        values.extend_from_within(..);
        for (layer, records) in self.sizes.layers.iter().zip(&mut self.layers) {
            let (inputs, is_output) = (layer.inputs.len(), layer.outputs.len() == 1);
            for record in records.get_mut().as_flattened_mut().chunks_mut(record_len(inputs + 1)) {
                record[..inputs].fill_with(|| draw((3.0 / inputs as f32).sqrt()));
                let products = record.iter().zip(&values[layer.inputs.clone()]).map(|(w, v)| w * v);
                let (sum, value) = (products.sum::<f32>(), if is_output { 0.0 } else { 0.2 });
                record[inputs] = value - sum;
                values.push(value);
            }
        }
    }

    /// Gives it the weights of `quantised`.
    pub(super) fn load(&mut self, quantised: &Nnue) {
        let mut weights = quantised.row_weights().chain(quantised.bias());
        for row in (0..self.sizes.own_rows).chain([self.sizes.bias_row]) {
            let pairs = self.row_mut(row).iter_mut().zip(&mut weights);
            pairs.for_each(|(float, weight)| *float = f32::from(weight) / VALUE_ONE);
        }
        let (mut weights, mut biases) = (quantised.head().0.iter(), quantised.head().1.iter());
        for (layer, records) in self.sizes.layers.iter().zip(&mut self.layers) {
            let inputs = layer.inputs.len();
            let records = records.get_mut().as_flattened_mut().chunks_mut(record_len(inputs + 1));
            for (record, &bias) in records.zip(&mut biases) {
                let pairs = record[..inputs].iter_mut().zip(&mut weights);
                pairs.for_each(|(float, &weight)| *float = f32::from(weight) / WEIGHT_ONE);
                record[inputs] = bias as f32 / (VALUE_ONE * WEIGHT_ONE);
            }
        }
    }

    /// Makes the integers those of the floats. A step does the same for what it changes.
    pub(super) fn round_all(&mut self) {
        let (width, (weights, biases)) = (self.sizes.shape.width, &mut self.head);
        let records = self.rows.get_mut().as_flattened_mut().chunks_mut(record_len(width));
        for (record, blocks) in records.zip(self.table.chunks_mut(width / Block::LANES)) {
            round_row(&mut record[..width], blocks);
        }
        for (layer, records) in self.sizes.layers.iter().zip(&mut self.layers) {
            let inputs = layer.inputs.len();
            let records = records.get_mut().as_flattened_mut().chunks_mut(record_len(inputs + 1));
            let units = weights[layer.weights.clone()].chunks_mut(inputs);
            for (record, (weights, bias)) in
                records.zip(units.zip(&mut biases[layer.biases.clone()]))
            {
                round_unit(&mut record[..=inputs], weights, bias);
            }
        }
    }

    /// The rounded layers, ready to run.
    pub(super) fn head(&self) -> Head {
        Head::new(self.sizes.layers.clone(), self.head.0.clone(), self.head.1.clone())
    }

    /// One row, rounded.
    #[inline(always)]
    pub(super) fn rounded(&self, row: usize) -> &[Block] {
        let blocks = self.sizes.shape.width / Block::LANES;
        &self.table[row * blocks..][..blocks]
    }

    /// The network in integers, with each factor added to its rows.
    pub(super) fn quantised(&self, unit: Unit) -> Nnue {
        let Sizes { ref shape, ref factors, own_rows, bias_row, .. } = self.sizes;
        let (mut rows, mut sum) =
            (Vec::with_capacity(own_rows * shape.width), self.rounded(0).to_vec());
        for row in 0..own_rows {
            let factor = factors.get(row).map_or(&[][..], Option::as_slice);
            Nnue::accumulate(&mut sum, self.rounded(row), &self.table, [&[], factor]);
            sum.iter().for_each(|block| rows.extend(block.0));
        }
        let bias = self.rounded(bias_row).iter().flat_map(|block| block.0).collect();
        Nnue::new(shape.clone(), unit, (rows.into_iter(), bias), self.head.clone())
            .expect("the floats have the network's shape")
    }

    fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let width = self.sizes.shape.width;
        &mut self.rows.get_mut().as_flattened_mut()[row * record_len(width)..][..width]
    }
}

/// Keeps a row's `floats` within what its `blocks` hold, and rounds them into those.
pub(super) fn round_row(floats: &mut [f32], blocks: &mut [Block]) {
    widest(
        #[inline(always)]
        || {
            for (floats, Block(to)) in floats.as_chunks_mut::<32>().0.iter_mut().zip(blocks) {
                *to =
                    std::array::from_fn(|lane| round(&mut floats[lane], VALUE_ONE, 32768.0) as i16);
            }
        },
    );
}

/// The same for a unit, whose last float is its bias.
pub(super) fn round_unit(floats: &mut [f32], weights: &mut [i8], bias: &mut i32) {
    *bias = (floats[weights.len()] * (VALUE_ONE * WEIGHT_ONE)).round() as i32;
    widest(
        #[inline(always)]
        || {
            let pairs = weights.iter_mut().zip(floats);
            pairs.for_each(|(weight, float)| *weight = round(float, WEIGHT_ONE, 128.0) as i8);
        },
    );
}

/// Keeps `float` times `one` from `-limit` to `limit - 1`, and rounds that.
#[inline(always)]
fn round(float: &mut f32, one: f32, limit: f32) -> i32 {
    // A float of this size has no fraction, so adding to it rounds, and its last bits are the result.
    const WHOLE: f32 = 12_582_912.0;
    *float = clip(*float, -limit / one, (limit - 1.0) / one);
    (*float * one + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits()).cast_signed()
}
