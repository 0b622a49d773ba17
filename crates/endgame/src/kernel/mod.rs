//! The innermost operations, as a type that the search is compiled for.
//!
//! [`Board`]'s own methods ask which processor they run on at every call. That is cheap, but it
//! keeps the compiler from interleaving the several flips of a node and sharing their setup.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod vector;

use kifuforge_othello::{Board, Square};

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use lanes::Lanes;
pub(crate) use portable::Portable;

/// Moves and flips with one set of instructions.
pub(crate) trait Kernel: Copy + Send {
    type Lanes: Lanes;

    /// Calls `work` compiled for these instructions. Only what is inlined into it gains.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn lanes(self, values: [u64; 4]) -> Self::Lanes;

    /// As [`Board::moves`].
    fn moves(self, board: Board) -> u64;

    /// As [`Board::flips`].
    fn flips(self, board: Board, square: Square) -> u64;

    /// The flips of four moves at once. An occupied square gives nonsense in its lane.
    fn four_flips(self, board: Board, squares: [Square; 4]) -> Self::Lanes;
}
