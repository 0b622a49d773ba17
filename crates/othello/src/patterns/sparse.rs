//! The definition of a network's inputs: which rows a position has.

use std::sync::Arc;

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Gallery, NetworkWeights, SparseInputs, Table};

use super::evaluator::PatternEvaluator;
use super::galleries::galleries;
use super::inputs::Inputs;
use super::tables::Patterns;
use crate::symmetry::SYMMETRIES;
use crate::{Othello, Square};

impl SparseInputs<Patterns> for Inputs {
    fn views(&self) -> usize {
        SYMMETRIES
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn extract(&self, position: &Othello, rows: &mut Vec<u32>) {
        let board = position.board();
        accelerated(
            #[inline(always)]
            || self.rows(board, &self.discs_of(board), |found| rows.extend_from_slice(found)),
        );
    }

    fn evaluator(
        self: Arc<Self>,
        linear: PatternEvaluator,
        network: Arc<dyn NetworkWeights>,
    ) -> PatternEvaluator {
        linear.with_network(self, network)
    }

    fn footprints(&self) -> Vec<Vec<usize>> {
        let cells = |squares: Vec<Square>| squares.into_iter().map(Square::index).collect();
        self.squares().into_iter().map(cells).collect()
    }

    fn galleries(&self) -> Vec<Gallery> {
        let (patterns, firsts) = &self.patterns;
        galleries(patterns, |number, index| Some(firsts[number] + index))
    }
}
