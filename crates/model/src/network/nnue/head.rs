//! Picks the kernel that takes accumulators to an output.
#![allow(unsafe_code)]

use kifuforge_game::Block;

use super::layers::Layers;
use crate::network::shape::Layer;

/// The dense layers of an [`crate::Nnue`]. A trainer runs its positions through these too.
#[doc(hidden)]
pub struct Head {
    pub(super) layers: Layers,
    #[cfg(target_arch = "x86_64")]
    tiles: Vec<super::avx2::Tile>,
}

impl Head {
    /// The head whose `weights` and `biases` lie at these `places`, which a checked shape gives.
    pub fn new(places: Vec<Layer>, weights: Vec<i8>, biases: Vec<i32>) -> Head {
        let layers = Layers { places, weights, biases };
        Head {
            #[cfg(target_arch = "x86_64")]
            tiles: super::avx2::tiles(&layers),
            layers,
        }
    }

    /// How many values the transformer and the hidden layers give.
    #[inline]
    pub fn values(&self) -> usize {
        self.layers.places.last().map_or(0, |last| last.outputs.start)
    }

    /// Writes those `values`, and gives the output. The mover's accumulator comes first.
    #[inline]
    pub fn forward(&self, accumulators: [&[Block]; 2], values: &mut [u8]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if kifuforge_game::cpu::has_avx2() {
            // SAFETY: the processor has AVX2 and BMI1.
            return unsafe {
                super::avx2::forward(&self.layers, &self.tiles, accumulators, values)
            };
        }
        self.layers.forward(accumulators, values)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Design, Shape};

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(
            width in prop::sample::select(vec![32, 160, 256]),
            widths in prop::collection::vec(prop::sample::select(vec![8, 32, 48]), 0..3),
            shift in 0..9_u32,
            mut random in Just(()).prop_perturb(|(), random| random),
        ) {
            let mut shape = Shape::new(Vec::new(), width, Design::Nnue { divisor: 16, scale: 90 });
            shape.head = widths;
            let mut draw = |bits: u32| random.next_u32().cast_signed() >> (32 - bits);
            let (weights, biases) = shape.head_size();
            let weights = (0..weights).map(|_| (draw(8) >> shift.min(5)) as i8).collect();
            let biases = (0..biases).map(|_| draw(32) >> (3 * shift)).collect();
            let head = Head::new(shape.layers(), weights, biases);
            let mut block = |_| Block([0; 32].map(|_| (draw(16) >> shift).saturating_sub(50) as i16));
            let blocks = Vec::from_iter((0..2 * width / Block::LANES).map(&mut block));

            let accumulators = blocks.split_at(blocks.len() / 2).into();
            let [mut fast, mut plain] = [0, 1].map(|filler| vec![filler; head.values()]);
            let outputs =
                (head.forward(accumulators, &mut fast), head.layers.forward(accumulators, &mut plain));
            prop_assert_eq!((outputs.0, fast), (outputs.1, plain));
        }
    }
}
