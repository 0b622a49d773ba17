use kifuforge_othello::{Board, Square};

use super::lanes::Lanes;

/// Moves and flips with one set of instructions.
pub(crate) trait Kernel: Copy + Send {
    type Lanes: Lanes;

    /// Calls `work` compiled for these instructions. Only what is inlined into it gains.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// As [`Board::moves`].
    fn moves(self, board: Board) -> u64;

    /// As [`Board::flips`].
    fn flips(self, board: Board, square: Square) -> u64;

    /// The flips of three moves at once. By value, the squares would be stored as bytes and loaded
    /// as one word, which stalls the processor.
    fn three_flips(self, board: Board, squares: &[Square; 3]) -> [u64; 3];

    /// The first `moves`, a lane each, and their flips. A lane without a move has no disc placed,
    /// and nonsense for flips.
    fn first_moves(self, board: Board, moves: u64) -> Batch<Self::Lanes>;
}

/// As many moves as there are lanes.
pub(crate) struct Batch<L> {
    pub(crate) placed: L,
    pub(crate) flips: L,
    /// The moves for which there was no room.
    pub(crate) rest: u64,
}

/// The `moves` from the first, the second, the third and the fourth on, and from the fifth on.
#[inline(always)]
pub(super) fn four_tails(mut moves: u64) -> ([u64; 4], u64) {
    let mut tails = [0; 4];
    for tail in &mut tails {
        (*tail, moves) = (moves, moves & moves.wrapping_sub(1));
    }
    (tails, moves)
}
