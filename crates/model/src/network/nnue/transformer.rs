//! Adds rows to an accumulator, and takes them out.

use kifuforge_game::Block;

use crate::network::simd::{Kernel, Vector};

/// This many blocks stay in registers while all rows pass.
const GROUP: usize = 4;

/// Sets `to` to `from`, less the first rows of `changes` and plus the second, all from `table`.
#[inline]
pub(super) fn accumulate(to: &mut [Block], from: &[Block], table: &[Block], changes: [&[u32]; 2]) {
    Accumulate { to, from, table, changes }.run_best();
}

struct Accumulate<'a> {
    to: &'a mut [Block],
    from: &'a [Block],
    table: &'a [Block],
    changes: [&'a [u32]; 2],
}

impl Accumulate<'_> {
    /// Does it for `N` blocks, from the `first`.
    #[inline(always)]
    fn part<V: Vector, const N: usize>(&mut self, first: usize) {
        let (from, table, [removed, added]) = (self.from, self.table, self.changes);
        let blocks = |row: u32| &table[row as usize * from.len() + first..][..N];
        let mut sums = [V::zero(); N];
        for (sum, Block(words)) in sums.iter_mut().zip(&from[first..][..N]) {
            *sum = V::load(words);
        }
        for &row in removed {
            for (sum, Block(words)) in sums.iter_mut().zip(blocks(row)) {
                *sum = sum.subtract_words(V::load(words));
            }
        }
        for &row in added {
            for (sum, Block(words)) in sums.iter_mut().zip(blocks(row)) {
                *sum = sum.add_words(V::load(words));
            }
        }
        for (sum, Block(words)) in sums.iter().zip(&mut self.to[first..][..N]) {
            sum.store(words);
        }
    }
}

impl Kernel for Accumulate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let len = self.from.len();
        for group in 0..len / GROUP {
            self.part::<V, GROUP>(group * GROUP);
        }
        for first in len / GROUP * GROUP..len {
            self.part::<V, 1>(first);
        }
    }

    fn portable(self) {
        let Accumulate { to, from, table, changes } = self;
        to.copy_from_slice(from);
        for (rows, sign) in changes.into_iter().zip([-1, 1]) {
            for &row in rows {
                let row = &table[row as usize * from.len()..][..from.len()];
                for (Block(sums), Block(weights)) in to.iter_mut().zip(row) {
                    *sums = std::array::from_fn(|at| {
                        sums[at].wrapping_add(weights[at].wrapping_mul(sign))
                    });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::network::simd::results_of_all;

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(
            table in prop::collection::vec(any::<[i16; 32]>().prop_map(Block), 45),
            blocks in 1..=9_usize,
            removed in prop::collection::vec(0..5_u32, 0..4),
            added in prop::collection::vec(0..5_u32, 0..40),
        ) {
            let [wide, narrow, portable] = results_of_all(|runner| {
                let (mut to, from) = (vec![table[9]; blocks], &table[..blocks]);
                runner.run(Accumulate { to: &mut to, from, table: &table, changes: [&removed, &added] });
                to
            });
            prop_assert_eq!([&wide, &narrow], [&portable; 2]);
        }
    }
}
