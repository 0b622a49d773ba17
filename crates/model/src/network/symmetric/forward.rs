//! Inference in vectors.
//!
//! A width or a layer may end in the middle of a vector. What lies beyond is read too, and then
//! overwritten or multiplied by 0.
#![allow(unsafe_code)]

use super::portable;
use super::weights::SymmetricNetwork;
use crate::network::shape::{Layer, MAX_VALUES};
use crate::network::simd::{Kernel, Line, SUMS, Vector};

const WORDS: usize = 2 * SUMS;
const BYTES: usize = 4 * SUMS;

/// Most networks need no more values than this, which take less time to clear.
const FEW_VALUES: usize = 128;

/// One head's weights in the order in which they are read.
pub(super) struct Tiles(Vec<Line<[i16; WORDS]>>);

impl Tiles {
    /// A vector of hidden outputs has a tile for every two of its inputs. The output's follow.
    pub(super) fn new(layers: &[Layer], weights: &[i16]) -> Tiles {
        let (last, hidden) = layers.split_last().expect("a head has an output");
        let mut tiles = Vec::new();
        for layer in hidden {
            let inputs = layer.inputs.len();
            for units in weights[layer.weights.clone()].chunks_exact(SUMS * inputs) {
                let tile =
                    |pair| std::array::from_fn(|at| units[at / 2 * inputs + 2 * pair + at % 2]);
                tiles.extend((0..inputs / 2).map(tile).map(Line));
            }
        }
        for some in weights[last.weights.clone()].chunks(WORDS) {
            tiles.push(Line(std::array::from_fn(|at| some.get(at).copied().unwrap_or(0))));
        }
        Tiles(tiles)
    }
}

/// The output of a `head` for a position with these `rows`.
pub(super) struct Forward<'a> {
    pub(super) network: &'a SymmetricNetwork,
    pub(super) rows: &'a [u32],
    pub(super) head: usize,
}

impl Kernel for Forward<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        let Forward { network, rows, head } = self;
        let (last, hidden) = network.layers.split_last().expect("a head has an output");
        let (mut few, mut many);
        let values: &mut [i16] = if last.inputs.end <= FEW_VALUES {
            few = Line([0; FEW_VALUES]);
            &mut few.0
        } else {
            many = Line([0; MAX_VALUES]);
            &mut many.0
        };
        transform::<V>(network, rows, values);

        let (mut tiles, biases) = (&network.tiles[head].0[..], network.head(head).1);
        for layer in hidden {
            for (vector, biases) in biases[layer.biases.clone()].chunks_exact(SUMS).enumerate() {
                let (own, mut totals) = (tiles.split_off(..layer.inputs.len() / 2), [0; SUMS]);
                let sums = products::<V>(&values[layer.inputs.clone()], own.unwrap_or_default());
                sums.add_sums(V::load(biases)).store(&mut totals);
                let outputs = &mut values[layer.outputs.start + vector * SUMS..][..SUMS];
                (0..SUMS).for_each(|at| outputs[at] = portable::activated(totals[at]));
            }
        }

        let (mut sums, mut totals) = (V::zero(), [0; SUMS]);
        for (values, Line(weights)) in values.as_chunks::<WORDS>().0.iter().zip(tiles) {
            sums = sums.add_word_products(V::load(values), V::load(weights));
        }
        sums.store(&mut totals);
        totals.into_iter().fold(biases[last.biases.start], i32::wrapping_add)
    }

    fn portable(self) -> i32 {
        portable::output(self.network, self.rows, self.head)
    }
}

#[inline(always)]
fn transform<V: Vector>(network: &SymmetricNetwork, rows: &[u32], values: &mut [i16]) {
    let (width, views) = (network.shape.width, network.views);
    let (turns, highest) = (rows.len() / views, rows.iter().fold(0, |most, &row| most.max(row)));
    for first in (0..width).step_by(BYTES) {
        let table = &network.rows.padded()[first..];
        assert!(highest as usize * width + BYTES <= table.len(), "there is no such row");
        let (bias, mut squares) = (V::load(&network.bias.padded()[first..]), [V::zero(); 2]);
        for view in 0..views {
            let mut sums = bias;
            for turn in 0..turns {
                // SAFETY: each view has `turns` rows, and the table has a vector at the highest.
                let weights = unsafe {
                    let start = *rows.get_unchecked(turn * views + view) as usize * width;
                    &*table.as_ptr().add(start).cast::<[i8; BYTES]>()
                };
                sums = sums.add_bytes(V::load(weights));
            }
            let [low, high] = sums.squares::<{ SymmetricNetwork::SQUARE_SHIFT }>();
            squares = [squares[0].add_words(low), squares[1].add_words(high)];
        }
        squares[0].store(&mut values[first..]);
        squares[1].store(&mut values[first + WORDS..]);
    }
}

/// The sums of a vector of outputs, without their biases.
#[inline(always)]
fn products<V: Vector>(inputs: &[i16], tiles: &[Line<[i16; WORDS]>]) -> V {
    // Four sums take turns, so that no product waits for the last.
    let mut sums = [V::zero(); 4];
    for (inputs, tiles) in inputs.as_chunks::<8>().0.iter().zip(tiles.as_chunks::<4>().0) {
        for at in 0..4 {
            let pair =
                i32::from(inputs[2 * at].cast_unsigned()) | i32::from(inputs[2 * at + 1]) << 16;
            sums[at] = sums[at].add_word_products(V::all(pair), V::load(&tiles[at].0));
        }
    }
    sums[0].add_sums(sums[1]).add_sums(sums[2].add_sums(sums[3]))
}
