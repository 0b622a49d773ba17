use super::rays::{INNER, Rays, STEPS};

/// Grows runs of the opponent's discs out of the mover's, and steps once more onto empty squares.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline)]
pub(super) fn moves(mover: u64, opponent: u64) -> u64 {
    let mut reached = 0;
    for (step, inner) in STEPS.into_iter().zip(INNER) {
        let flippable = opponent & inner;
        let (mut rising, mut falling) = (flippable & mover << step, flippable & mover >> step);
        for _ in 0..5 {
            rising |= flippable & rising << step;
            falling |= flippable & falling >> step;
        }
        reached |= rising << step | falling >> step;
    }
    reached & !(mover | opponent)
}

/// On each ray, the nearest square without an opponent's disc must hold the mover's.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline)]
pub(super) fn flips(mover: u64, opponent: u64, rays: &Rays) -> u64 {
    let mut flipped = 0;
    for ray in rays.rising {
        let stops = ray & !opponent;
        let nearest = stops & stops.wrapping_neg();
        flipped |= if nearest & mover == 0 { 0 } else { ray & (nearest - 1) };
    }
    for ray in rays.falling {
        let stops = ray & !opponent;
        let nearest = stops & 1 << (stops | 1).ilog2();
        flipped |= if nearest & mover == 0 { 0 } else { ray & nearest.wrapping_neg() << 1 };
    }
    flipped
}
