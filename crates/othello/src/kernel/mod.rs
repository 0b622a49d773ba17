//! Move generation and flipping, each in AVX2 and in portable code, and the packing of regions.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod rays;
mod regions;

use crate::Square;
use rays::RAYS;
pub(crate) use regions::Regions;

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
