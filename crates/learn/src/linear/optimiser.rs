use std::sync::Mutex;

use kifuforge_game::Table;
use kifuforge_game::cpu::{accelerated, prefetch};

use super::gradient::{BLOCK, Gradient};
use super::weights::FloatWeights;
use crate::aligned::{Row, Rows};
use crate::metrics::Coverage;
use crate::parallel;

/// AdaGrad: each value's step shrinks with the gradients that it has had, so that rare entries
/// keep learning while common ones settle.
pub(crate) struct AdaGrad<const K: usize> {
    /// For each value, the sum of its squared gradients.
    pub(crate) squares: Rows<K>,
    /// What the sums start at.
    damping: f32,
    /// One for each thread.
    sums: Vec<BlockSum<K>>,
}

/// The gradient of one block, summed over a batch. Between blocks it is all zeros.
struct BlockSum<const K: usize> {
    sums: Rows<K>,
    /// For each row, 1 if it has a term.
    is_touched: Box<[u8; BLOCK]>,
    touched: Vec<u16>,
}

impl<const K: usize> AdaGrad<K> {
    pub(crate) fn new(weights: &FloatWeights<K>, damping: f32) -> Self {
        let sums = (0..rayon::current_num_threads()).map(|_| BlockSum::new()).collect();
        AdaGrad { squares: Rows::filled(weights.rows.get().len(), damping), damping, sums }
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
        let blocks = weights.rows.get_mut().chunks_mut(BLOCK);
        let blocks = blocks.zip(self.squares.get_mut().chunks_mut(BLOCK)).enumerate();
        let sums = Mutex::new(self.sums.iter_mut());
        let own_sum = || sums.lock().ok().and_then(|mut sums| sums.next());
        parallel::for_each_init(blocks, own_sum, |sum, (block, (rows, squares))| {
            let sum = sum.as_mut().expect("there is a sum for each thread");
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
        let (sums, is_touched) = (Rows::filled(BLOCK, 0.0), Box::new([0; BLOCK]));
        BlockSum { sums, is_touched, touched: Vec::new() }
    }

    #[inline(always)]
    fn gather(&mut self, gradients: &[Gradient], block: usize, mixes: &[Row<K>]) {
        let (sums, is_touched) = (&mut self.sums.get_mut()[..BLOCK], &mut *self.is_touched);
        for gradient in gradients {
            for term in gradient.terms(block) {
                let (row, mix) = (term.row(), mixes[term.phase()]);
                sums[row] = std::array::from_fn(|k| sums[row][k] + term.slope() * mix[k]);
                is_touched[row] = 1;
            }
        }
        self.touched.clear();
        for (first, marks) in (0..).step_by(64).zip(is_touched.as_chunks_mut().0) {
            let mut bits = packed(marks);
            *marks = [0; 64];
            self.touched.extend((0..bits.count_ones()).map(|_| {
                let row = first + bits.trailing_zeros() as u16;
                bits &= bits - 1;
                row
            }));
        }
    }

    #[inline(always)]
    fn apply(&mut self, rows: &mut [Row<K>], squares: &mut [Row<K>], learning_rate: f32) {
        const AHEAD: usize = 16;
        let sums = self.sums.get_mut();
        for (place, &row) in self.touched.iter().enumerate() {
            if let Some(&later) = self.touched.get(place + AHEAD) {
                prefetch(&rows[usize::from(later)]);
                prefetch(&squares[usize::from(later)]);
            }
            let row = usize::from(row);
            let slope = std::mem::replace(&mut sums[row], [0.0; K]);
            let square: Row<K> = std::array::from_fn(|k| squares[row][k] + slope[k] * slope[k]);
            rows[row] =
                std::array::from_fn(|k| rows[row][k] - learning_rate * slope[k] / square[k].sqrt());
            squares[row] = square;
        }
    }
}

/// A bit for each of the `marks`, which are 0 or 1.
#[inline(always)]
fn packed(marks: &[u8; 64]) -> u64 {
    // The product gathers the lowest bit of each byte in the highest byte.
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    marks.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | byte(eight))
}
