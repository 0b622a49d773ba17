use kifuforge_othello::{Board, Square};

use super::lanes::Lanes;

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
