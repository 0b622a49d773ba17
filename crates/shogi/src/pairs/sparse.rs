//! A network beside the pairs.

use std::sync::Arc;

use kifuforge_game::{NetworkWeights, SparseInputs, Table};

use super::evaluator::PairEvaluator;
use super::features::Pairs;
use crate::Position;
use crate::network::{Inputs, NetworkEvaluator};
use crate::placement::Placements;

impl SparseInputs<Pairs> for Inputs {
    fn views(&self) -> usize {
        2
    }

    fn views_are_sides(&self) -> bool {
        true
    }

    fn factors(&self) -> Vec<Option<u32>> {
        Inputs::factors(self)
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn extract(&self, Position(setup): &Position, rows: &mut Vec<u32>) {
        Inputs::extract(self, &Placements::of(setup), setup.side, rows);
    }

    fn evaluator(
        self: Arc<Self>,
        mut linear: PairEvaluator,
        network: Arc<dyn NetworkWeights>,
    ) -> PairEvaluator {
        linear.network = Some(NetworkEvaluator::new(self, network));
        linear
    }
}
