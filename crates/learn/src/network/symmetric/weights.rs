//! A network while it is learned: floats, in which 1 stands for what the integers call one.

use kifuforge_game::Unit;
use kifuforge_game::cpu::accelerated;
use kifuforge_model::{Layer, Shape, SymmetricNetwork};
use rand::RngExt;

use crate::aligned::Rows;
use crate::network::kernels::clip;
use crate::parallel;
use crate::seeds::{Purpose, generator};

const ROW_ONE: f32 = SymmetricNetwork::ROW_ONE as f32;
const HEAD_ONE: f32 = SymmetricNetwork::HEAD_ONE as f32;
const VALUE_ONE: f32 = SymmetricNetwork::VALUE_ONE as f32;

/// The largest weights that the integers hold. Training keeps within them, and an
/// accumulator saturates at the first.
pub(super) const MAX_ROW_WEIGHT: f32 = i8::MAX as f32 / ROW_ONE;
pub(super) const MAX_HEAD_WEIGHT: f32 = i16::MAX as f32 / HEAD_ONE;

/// A hidden layer's outputs are clipped between 0 and this.
pub(super) const MAX_VALUE: f32 = i16::MAX as f32 / VALUE_ONE;

/// What the square of an accumulator is multiplied by.
pub(super) const SQUARE_SHARE: f32 =
    ROW_ONE * ROW_ONE / (1 << SymmetricNetwork::SQUARE_SHIFT) as f32 / VALUE_ONE;

pub(super) struct FloatNetwork {
    pub(super) sizes: Sizes,
    /// The rows of the feature transformer, end to end.
    pub(super) rows: Rows<1>,
    /// The dense weights that all heads share, so that each learns from the phases of the others.
    pub(super) shared: Vec<f32>,
    /// What each head adds to them, end to end.
    pub(super) own: Vec<f32>,
}

/// A network's shape, and where the dense weights of one head lie: first the weights of its
/// layers, then their biases, and then the transformer's bias, which is the same for all heads.
pub(super) struct Sizes {
    pub(super) shape: Shape,
    pub(super) views: usize,
    pub(super) layers: Vec<Layer>,
    pub(super) first_bias: usize,
    pub(super) transformer_bias: usize,
    pub(super) dense: usize,
    /// How many values the transformer and the layers of a head give, the output included.
    pub(super) values: usize,
    /// What an output of 1 is worth in the game's unit.
    pub(super) gain: f32,
}

impl FloatNetwork {
    fn zeros(shape: Shape, views: usize, rows: usize, unit: Unit) -> FloatNetwork {
        let (weights, biases) = shape.head_size();
        let dense = weights + biases + shape.width;
        FloatNetwork {
            rows: Rows::filled(rows * shape.width, 0.0),
            shared: vec![0.0; dense],
            own: vec![0.0; dense * shape.heads()],
            sizes: Sizes {
                views,
                layers: shape.layers(),
                first_bias: weights,
                transformer_bias: weights + biases,
                dense,
                values: shape.width + biases,
                gain: shape.design.gain(unit),
                shape,
            },
        }
    }

    /// A network that scores all positions alike. Its rows are zeros, so that those which no position
    /// has do no harm and pack well. Random dense weights make the units differ.
    pub(super) fn new(shape: Shape, views: usize, rows: usize, unit: Unit, seed: u64) -> Self {
        let mut network = FloatNetwork::zeros(shape, views, rows, unit);
        let (sizes, mut random) = (&network.sizes, generator(seed, Purpose::FirstWeights, 0));
        let mut draw = |weights: &mut [f32], middle: f32, spread: f32| {
            weights.fill_with(|| middle + spread * (2.0 * random.random::<f32>() - 1.0));
        };
        for layer in &sizes.layers {
            let is_output = layer.outputs.end == sizes.values;
            let spread = if is_output { 0.3 } else { (1.5 / layer.inputs.len() as f32).sqrt() };
            draw(&mut network.shared[layer.weights.clone()], 0.0, spread);
        }
        network.shared[sizes.first_bias..sizes.transformer_bias].fill(0.1);
        draw(&mut network.shared[sizes.transformer_bias..], 0.2, 0.2);
        network
    }

    /// The floats of a quantised network.
    pub(super) fn of(quantised: &SymmetricNetwork, unit: Unit) -> FloatNetwork {
        let (shape, views) = (quantised.shape().clone(), quantised.views());
        let mut network = FloatNetwork::zeros(shape, views, quantised.rows(), unit);
        let rows = network.rows.get_mut().as_flattened_mut();
        fill(rows, quantised.row_weights().iter().map(|&weight| weight.into()), ROW_ONE);
        let Sizes { first_bias, transformer_bias, dense, .. } = network.sizes;
        let bias = quantised.bias().iter().map(|&bias| bias.into());
        fill(&mut network.shared[transformer_bias..], bias, ROW_ONE);
        for (head, own) in network.own.chunks_mut(dense).enumerate() {
            let (weights, biases) = quantised.head(head);
            fill(own, weights.iter().map(|&weight| weight.into()), HEAD_ONE);
            let biases = biases.iter().map(|&bias| bias as f32);
            fill(&mut own[first_bias..], biases, HEAD_ONE * VALUE_ONE);
        }
        network
    }

    /// The dense weights of each head, end to end.
    pub(super) fn heads(&self) -> Vec<f32> {
        let mut heads = self.own.clone();
        for head in heads.chunks_mut(self.sizes.dense) {
            for (weight, shared) in head.iter_mut().zip(&self.shared) {
                *weight = clip(*weight + shared, -MAX_HEAD_WEIGHT, MAX_HEAD_WEIGHT);
            }
        }
        heads
    }

    /// The network in integers.
    pub(super) fn quantised(&self) -> SymmetricNetwork {
        const PART: usize = 1 << 16;
        let floats = self.rows.get().as_flattened();
        let mut rows = vec![0_i8; floats.len()];
        parallel::for_each(rows.chunks_mut(PART).zip(floats.chunks(PART)), |(rows, floats)| {
            accelerated(
                #[inline(always)]
                || {
                    rows.iter_mut()
                        .zip(floats)
                        .for_each(|(to, &from)| *to = round(from, ROW_ONE) as i8)
                },
            );
        });

        let Sizes { first_bias, transformer_bias, dense, .. } = self.sizes;
        let (heads, mut weights, mut biases) = (self.heads(), Vec::new(), Vec::new());
        for head in heads.chunks(dense) {
            weights.extend(head[..first_bias].iter().map(|&weight| round(weight, HEAD_ONE) as i16));
            let own = &head[first_bias..transformer_bias];
            biases.extend(own.iter().map(|&bias| round(bias, HEAD_ONE * VALUE_ONE) as i32));
        }
        let bias = heads[transformer_bias..dense].iter().map(|&bias| round(bias, ROW_ONE) as i8);
        let (shape, transformer) = (self.sizes.shape.clone(), (rows.into_iter(), bias.collect()));
        SymmetricNetwork::new(shape, self.sizes.views, transformer, (weights, biases))
            .expect("the floats have the network's shape")
    }
}

fn fill(floats: &mut [f32], integers: impl Iterator<Item = f32>, one: f32) {
    floats.iter_mut().zip(integers).for_each(|(float, integer)| *float = integer / one);
}

#[inline(always)]
fn round(value: f32, one: f32) -> f32 {
    (value * one).round_ties_even()
}
