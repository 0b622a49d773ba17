use kifuforge_othello::{Board, Square, neighbours};

use crate::kernel::Kernel;
use crate::regions::{CORNERS, X_SQUARES};
use crate::stability;

/// A move with the position that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) square: Square,
    pub(crate) board: Board,
    /// The legal moves on `board`.
    pub(crate) replies: u64,
    /// The higher, the earlier it is tried. It is 0 until the move is [ranked](Child::ranked).
    pub(crate) rank: i32,
}

impl Child {
    #[inline(always)]
    pub(crate) fn of(kernel: impl Kernel, parent: Board, square: Square) -> Child {
        let board = parent.after(square, kernel.flips(parent, square));
        Child { square, board, replies: kernel.moves(board), rank: 0 }
    }

    /// The move with a rank by its square, the stable edge discs that it has, and the
    /// mobility that it leaves to each side. A move into a hole of one cannot be answered there.
    #[inline(always)]
    pub(crate) fn ranked(self, kernel: impl Kernel) -> Child {
        let count = |squares: u64| squares.count_ones() as i32;
        let (own, empty, placed) = (self.board.opponent(), self.board.empty(), self.square.bit());
        let (holes, own_moves) = (!neighbours(empty), kernel.moves(self.board.passed()));
        let rank = 36 * count(stability::stable_on_edges(own, self.board.mover()) & own)
            + 130 * count(placed & holes)
            - 100 * count(placed & X_SQUARES)
            + 72 * count(own_moves)
            + 170 * count(own_moves & holes)
            - 48 * count(neighbours(own) & empty)
            - 256 * count(self.replies)
            - 120 * count(self.replies & holes)
            - 120 * count(self.replies & CORNERS);
        Child { rank, ..self }
    }
}
