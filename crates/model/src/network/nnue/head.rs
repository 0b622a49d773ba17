use kifuforge_game::Block;

use super::forward::{Forward, Tiles};
use super::layers::Layers;
use crate::network::shape::Layer;
use crate::network::simd::Kernel;

/// The dense layers of an [`crate::Nnue`]. A trainer runs its positions through these too.
#[doc(hidden)]
pub struct Head {
    pub(super) layers: Layers,
    tiles: Vec<Tiles>,
}

impl Head {
    /// The head whose `weights` and `biases` lie at these `places`, which a checked shape gives.
    pub fn new(places: Vec<Layer>, weights: Vec<i8>, biases: Vec<i32>) -> Head {
        let layers = Layers { places, weights, biases };
        let hidden = &layers.places[..layers.places.len() - 1];
        Head { tiles: hidden.iter().map(|layer| Tiles::new(&layers, layer)).collect(), layers }
    }

    /// How many values the transformer and the hidden layers give.
    #[inline]
    pub fn values(&self) -> usize {
        self.layers.places.last().map_or(0, |last| last.outputs.start)
    }

    /// Writes those `values`, and gives the output. The mover's accumulator comes first.
    #[inline]
    pub fn forward(&self, accumulators: [&[Block]; 2], values: &mut [u8]) -> i32 {
        Forward { layers: &self.layers, tiles: &self.tiles, accumulators, values }.run_best()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::network::simd::results_of_all;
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
            let [wide, narrow, portable] = results_of_all(|runner| {
                let (Head { layers, tiles }, mut values) = (&head, vec![200; head.values()]);
                (runner.run(Forward { layers, tiles, accumulators, values: &mut values }), values)
            });
            prop_assert_eq!([&wide, &narrow], [&portable; 2]);
        }
    }
}
