use kifuforge_game::Score;

use super::forward::Forward;
use super::weights::SymmetricNetwork;
use crate::network::simd::Kernel;

impl SymmetricNetwork {
    #[inline]
    pub(crate) fn score(&self, rows: &[u32], phase: usize) -> Score {
        let head = self.shape.head_of(phase);
        let output = Forward { network: self, rows, head }.run_best();
        let one = i64::from(SymmetricNetwork::HEAD_ONE * SymmetricNetwork::VALUE_ONE);
        let points = (i64::from(output) * i64::from(self.gain) + one / 2).div_euclid(one);
        Score::new(points as i32)
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_game::{NetworkWeights, SparseInput};
    use proptest::prelude::*;
    use proptest::test_runner::TestRng;

    use super::*;
    use crate::network::simd::results_of_all;
    use crate::{Design, Network, Shape};

    const ROWS: usize = 50;

    /// Weights over their whole range, each divided by `2^shift`.
    fn random_network(
        shape: Shape,
        views: usize,
        shift: u32,
        random: &mut TestRng,
    ) -> SymmetricNetwork {
        let (heads, (weights, biases)) = (shape.heads(), shape.head_size());
        let mut draw = |count: usize, bits: u32| -> Vec<i32> {
            (0..count).map(|_| random.next_u32().cast_signed() >> (32 - bits) >> shift).collect()
        };
        let short = |values: Vec<i32>| values.into_iter().map(|value| value as i16).collect();
        let bytes = |values: Vec<i32>| values.into_iter().map(|value| value as i8);
        let (rows, bias) =
            (bytes(draw(ROWS * shape.width, 8)), bytes(draw(shape.width, 8)).collect());
        let heads = (short(draw(heads * weights, 16)), draw(heads * biases, 32));
        SymmetricNetwork::new(shape, views, (rows, bias), heads).unwrap()
    }

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(
            width in prop::sample::select(vec![32, 64, 96, 160]),
            head in prop::collection::vec(prop::sample::select(vec![16, 48]), 0..3),
            views in 1..=8_usize,
            rows in prop::collection::vec(0..ROWS as u32, 0..400),
            shift in 0..7_u32,
            mut random in Just(()).prop_perturb(|(), random| random),
        ) {
            let design = Design::Symmetric { phases: vec![5], gain: 512 };
            let mut shape = Shape::new(vec![SparseInput::new("any", "any", "")], width, design);
            shape.head = head;
            let network = random_network(shape, views, shift, &mut random);
            for head in 0..2 {
                let [wide, narrow, portable] =
                    results_of_all(|runner| runner.run(Forward { network: &network, rows: &rows, head }));
                prop_assert_eq!([wide, narrow], [portable; 2]);
            }
        }
    }

    #[test]
    fn a_small_network_gives_the_score_worked_out_by_hand() {
        let design = Design::Symmetric { phases: Vec::new(), gain: 100 };
        let shape = Shape::new(vec![SparseInput::new("any", "any", "")], 32, design);
        let rows = [[32; 32], [-128; 32]].concat();
        let mut weights = vec![0; 32];
        weights[3] = 8192;
        let network = SymmetricNetwork::new(
            shape,
            2,
            (rows.into_iter(), vec![32; 32]),
            (weights, vec![1 << 21]),
        );
        // The accumulators are 1.5 and 0. A quarter of their squares is 0.5625, and the output is 5.
        let (network, rows) = (Network::Symmetric(network.unwrap()), [0, 0, 0, 1]);
        assert_eq!(network.score(&rows, 0), Score::new(500));
        assert_eq!(network.contributions(&rows, 0), [250, 0, 250, -200].map(Score::new));
    }
}
