//! Adds rows to an accumulator, and takes them out.
#![allow(unsafe_code)]

use kifuforge_game::Block;

/// Sets `to` to `from`, less the first rows of `changes` and plus the second, all from `table`.
#[inline]
pub(super) fn accumulate(to: &mut [Block], from: &[Block], table: &[Block], changes: [&[u32]; 2]) {
    #[cfg(target_arch = "x86_64")]
    if kifuforge_game::cpu::has_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::accumulate(to, from, table, changes) };
    }
    portable(to, from, table, changes);
}

fn portable(to: &mut [Block], from: &[Block], table: &[Block], changes: [&[u32]; 2]) {
    to.copy_from_slice(from);
    for (rows, sign) in changes.into_iter().zip([-1, 1]) {
        for &row in rows {
            let row = &table[row as usize * from.len()..][..from.len()];
            for (Block(sums), Block(weights)) in to.iter_mut().zip(row) {
                *sums =
                    std::array::from_fn(|at| sums[at].wrapping_add(weights[at].wrapping_mul(sign)));
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_add_epi16, _mm256_sub_epi16};
    use std::mem::transmute;

    use kifuforge_game::Block;

    /// This many blocks stay in registers while all rows pass.
    const GROUP: usize = 4;

    #[target_feature(enable = "avx2")]
    pub(super) fn accumulate(
        to: &mut [Block],
        from: &[Block],
        table: &[Block],
        changes: [&[u32]; 2],
    ) {
        for group in 0..from.len() / GROUP {
            part::<GROUP>(group * GROUP, to, from, table, changes);
        }
        for first in from.len() / GROUP * GROUP..from.len() {
            part::<1>(first, to, from, table, changes);
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn part<const N: usize>(
        first: usize,
        to: &mut [Block],
        from: &[Block],
        table: &[Block],
        [removed, added]: [&[u32]; 2],
    ) {
        let mut sums = vectors::<N>(&from[first..]);
        for &row in removed {
            for (sum, row) in
                sums.iter_mut().zip(&vectors::<N>(&table[row as usize * from.len() + first..]))
            {
                *sum = [_mm256_sub_epi16(sum[0], row[0]), _mm256_sub_epi16(sum[1], row[1])];
            }
        }
        for &row in added {
            for (sum, row) in
                sums.iter_mut().zip(&vectors::<N>(&table[row as usize * from.len() + first..]))
            {
                *sum = [_mm256_add_epi16(sum[0], row[0]), _mm256_add_epi16(sum[1], row[1])];
            }
        }
        for (to, &sum) in to[first..][..N].iter_mut().zip(&sums) {
            // SAFETY: both are 64 bytes of any value.
            *to = unsafe { transmute::<[__m256i; 2], Block>(sum) };
        }
    }

    #[inline(always)]
    fn vectors<const N: usize>(blocks: &[Block]) -> [[__m256i; 2]; N] {
        // SAFETY: there are `N` blocks, and each is two aligned vectors.
        unsafe { *blocks[..N].as_ptr().cast() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(
            table in prop::collection::vec(any::<[i16; 32]>().prop_map(Block), 45),
            blocks in 1..=9_usize,
            removed in prop::collection::vec(0..5_u32, 0..4),
            added in prop::collection::vec(0..5_u32, 0..40),
        ) {
            let [mut fast, mut plain] = [0, 1].map(|filler| vec![table[filler]; blocks]);
            accumulate(&mut fast, &table[..blocks], &table, [&removed, &added]);
            portable(&mut plain, &table[..blocks], &table, [&removed, &added]);
            prop_assert_eq!(fast, plain);
        }
    }
}
