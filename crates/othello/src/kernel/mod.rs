//! Move generation and flipping, each in AVX2 and in portable code.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use crate::Square;

/// The step in square numbers along a row, a column and the two diagonals.
const STEPS: [u32; 4] = [1, 8, 7, 9];

/// For each of the four lines, where a flipped disc can stand: never on the line's own ends.
const INNER: [u64; 4] =
    [0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00, 0x007e_7e7e_7e7e_7e00, 0x007e_7e7e_7e7e_7e00];

/// The squares from one square to the rim, along each of the four lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Rays {
    /// Toward h8.
    rising: [u64; 4],
    /// Toward a1.
    falling: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const fn ray(square: usize, right: isize, down: isize) -> u64 {
        let (mut column, mut row, mut squares) = (square % 8, square / 8, 0);
        loop {
            (column, row) = (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
            match Square::at(column, row) {
                Some(next) => squares |= next.bit(),
                None => return squares,
            }
        }
    }
    let mut all = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut at = 0;
    while at < 64 {
        all[at].rising = [ray(at, 1, 0), ray(at, 0, 1), ray(at, -1, 1), ray(at, 1, 1)];
        all[at].falling = [ray(at, -1, 0), ray(at, 0, -1), ray(at, 1, -1), ray(at, -1, -1)];
        at += 1;
    }
    all
};

#[inline(always)]
pub(crate) fn moves(mover: u64, opponent: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if kifuforge_game::cpu::has_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::moves(mover, opponent) };
    }
    portable::moves(mover, opponent)
}

#[inline(always)]
pub(crate) fn flips(mover: u64, opponent: u64, square: Square) -> u64 {
    let rays = &RAYS[square.index()];
    #[cfg(target_arch = "x86_64")]
    if kifuforge_game::cpu::has_avx2() {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::flips(mover, opponent, rays) };
    }
    portable::flips(mover, opponent, rays)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Squares;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn the_vector_code_equals_its_portable_twin(discs: (u64, u64), colours: (u64, u64)) {
            let (occupied, own) = (discs.0 | discs.1, colours.0 & colours.1);
            let (mover, opponent) = (occupied & own, occupied & !own);
            let legal = portable::moves(mover, opponent);
            prop_assert_eq!(moves(mover, opponent), legal);
            for square in Squares::of(!occupied) {
                let flipped = portable::flips(mover, opponent, &RAYS[square.index()]);
                prop_assert_eq!(flips(mover, opponent, square), flipped);
                prop_assert_eq!(flipped != 0, legal & square.bit() != 0);
            }
        }
    }
}
