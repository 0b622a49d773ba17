use std::arch::x86_64::*;

use kifuforge_game::cpu;
use kifuforge_othello::{Board, Square};

use super::interface::{Batch, Kernel};
use super::lanes::Lanes;
use super::rays::Rays;
use super::vector::Avx2;
use super::wide::Wide;

/// Proof that the processor has AVX-512.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Avx512> {
        Avx2::detect().filter(|_| cpu::has_avx512()).map(Avx512)
    }
}

impl Kernel for Avx512 {
    type Lanes = Wide;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi2,avx512vpopcntdq")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has all these features.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        self.extracted_flips(board, square)
    }

    #[inline(always)]
    fn three_flips(self, board: Board, &[a, b, c]: &[Square; 3]) -> [u64; 3] {
        [self.flips(board, a), self.flips(board, b), self.flips(board, c)]
    }

    #[inline(always)]
    fn first_moves(self, board: Board, moves: u64) -> Batch<Wide> {
        let rays = Rays::of_first(self, moves);
        // SAFETY: `self` proves that the processor has BMI2.
        let rest = unsafe { _pdep_u64(!0xff, moves) };
        let flips = rays.flips(rays.origin.all(board.mover()), rays.origin.all(board.opponent()));
        Batch { placed: rays.origin.first(moves.count_ones()), flips, rest }
    }
}
