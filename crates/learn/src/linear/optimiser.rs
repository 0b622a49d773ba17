use kifuforge_game::Table;
use kifuforge_game::cpu::{accelerated, prefetch};
use rayon::prelude::*;

use super::gradient::{BLOCK, Gradient};
use super::weights::FloatWeights;
use crate::aligned::{Row, Rows};
use crate::metrics::Coverage;

/// AdaGrad: each value's step shrinks with the gradients that it has had, so that rare entries
/// keep learning while common ones settle.
pub(crate) struct AdaGrad<const K: usize> {
    /// For each value, the sum of its squared gradients.
    pub(crate) squares: Rows<K>,
    /// What the sums start at.
    damping: f32,
}

/// The gradient of one block, summed over a batch.
struct BlockSum<const K: usize> {
    /// For each row, its place in `sums` plus one, or 0 while it has no gradient.
    places: Vec<u16>,
    rows: Vec<u16>,
    sums: Vec<Row<K>>,
}

impl<const K: usize> AdaGrad<K> {
    pub(crate) fn new(weights: &FloatWeights<K>, damping: f32) -> Self {
        AdaGrad { squares: Rows::filled(weights.rows.get().len(), damping), damping }
    }

    /// How much of `table` has had gradients, by the value that all phases share.
    pub(crate) fn coverage(&self, table: &Table) -> Coverage {
        Coverage::of(table, |entry| self.squares.get()[entry][0], self.damping)
    }

    /// Steps the weights against the sum of the `gradients`.
    pub(crate) fn step(
        &mut self,
        weights: &mut FloatWeights<K>,
        gradients: &[Gradient],
        learning_rate: f32,
    ) {
        let mixes = &weights.mixes;
        let blocks = weights.rows.get_mut().par_chunks_mut(BLOCK);
        let blocks = blocks.zip(self.squares.get_mut().par_chunks_mut(BLOCK)).enumerate();
        blocks.for_each_init(BlockSum::new, |sum, (block, (rows, squares))| {
            accelerated(
                #[inline(always)]
                || {
                    sum.gather(gradients, block, mixes);
                    sum.apply(rows, squares, learning_rate);
                },
            );
        });
    }
}

impl<const K: usize> BlockSum<K> {
    fn new() -> Self {
        BlockSum { places: vec![0; BLOCK], rows: vec![0; BLOCK + 1], sums: Vec::new() }
    }

    #[inline(always)]
    fn gather(&mut self, gradients: &[Gradient], block: usize, mixes: &[Row<K>]) {
        // Whether a row is new is unpredictable, so this loop is written without that branch.
        let mut count = 0;
        for term in gradients.iter().flat_map(|gradient| gradient.terms(block)) {
            let place = &mut self.places[usize::from(term.row)];
            let is_new = u16::from(*place == 0);
            self.rows[usize::from(count)] = term.row;
            count += is_new;
            *place += count * is_new;
        }
        self.sums.clear();
        self.sums.resize(count.into(), [0.0; K]);
        for gradient in gradients {
            for term in gradient.terms(block) {
                let sum = &mut self.sums[usize::from(self.places[usize::from(term.row)]) - 1];
                let mix = mixes[usize::from(term.phase)];
                *sum = std::array::from_fn(|k| sum[k] + term.slope * mix[k]);
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, rows: &mut [Row<K>], squares: &mut [Row<K>], learning_rate: f32) {
        const AHEAD: usize = 12;
        let touched = &self.rows[..self.sums.len()];
        for (place, (&row, slope)) in touched.iter().zip(&self.sums).enumerate() {
            if let Some(&later) = touched.get(place + AHEAD) {
                prefetch(&rows[usize::from(later)]);
                prefetch(&squares[usize::from(later)]);
            }
            let row = usize::from(row);
            let square: Row<K> = std::array::from_fn(|k| squares[row][k] + slope[k] * slope[k]);
            rows[row] =
                std::array::from_fn(|k| rows[row][k] - learning_rate * slope[k] / square[k].sqrt());
            squares[row] = square;
            self.places[row] = 0;
        }
    }
}
