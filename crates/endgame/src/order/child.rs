use kifuforge_othello::{Board, Square, neighbours};

use crate::kernel::Kernel;
use crate::regions::{CORNERS, Parity, X_SQUARES};
use crate::stability;

/// A move with the position that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) square: Square,
    pub(crate) board: Board,
    /// The legal moves on `board`.
    pub(crate) replies: u64,
}

impl Child {
    #[inline(always)]
    pub(crate) fn of(kernel: impl Kernel, parent: Board, square: Square) -> Child {
        let board = parent.after(square, kernel.flips(parent, square));
        Child { square, board, replies: kernel.moves(board) }
    }

    /// How early to try this move, by edge stability, parity, its square, and the potential and
    /// actual mobility that it leaves. A reply less is worth 128, about a disc in points.
    #[inline(always)]
    pub(crate) fn static_rank(&self, parity: Parity) -> i32 {
        let count = |squares: u64| squares.count_ones() as i32;
        let (own, empty, placed) = (self.board.opponent(), self.board.empty(), self.square.bit());
        40 * count(stability::stable_on_edges(own, self.board.mover()) & own)
            + 32 * count(placed & parity.odd())
            + 30 * count(placed & CORNERS)
            - 24 * count(placed & X_SQUARES)
            - 32 * count(neighbours(own) & empty)
            - 128 * count(self.replies)
            - 128 * count(self.replies & !neighbours(empty))
            - 224 * count(self.replies & CORNERS)
    }
}
