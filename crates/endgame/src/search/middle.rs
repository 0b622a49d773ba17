//! Small positions: a private cache, and fastest-first ordering by mobility.

use kifuforge_othello::{Board, Square};

use super::last::Left;
use super::state::{DEEP, MIDDLE, Search};
use crate::kernel::Kernel;
use crate::null_window::BestMove;
use crate::order::{CAPACITY, Child, Queue};
use crate::stability;

const _: () = assert!(DEEP as usize - 1 <= CAPACITY, "every empty square may be a move");

impl<K: Kernel> Search<'_, K> {
    #[inline(always)]
    pub(super) fn middle(&mut self, board: Board, moves: u64, threshold: i32, left: Left) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => -self.middle(board.passed(), replies, -threshold, left),
                    };
                }
                let (known, table_move) = self.cache.get(board);
                if let Some(score) = known.cutoff(threshold) {
                    return score;
                }
                if let Some(ceiling) = stability::cutoff(board, threshold) {
                    return ceiling;
                }
                let BestMove { score, square } =
                    self.try_fastest_first(board, moves, threshold, left, table_move);
                self.cache.put(board, known.after_search(threshold, score), square);
                score
            },
        )
    }

    #[inline(always)]
    fn try_fastest_first(
        &mut self,
        board: Board,
        moves: u64,
        threshold: i32,
        left: Left,
        table_move: Option<Square>,
    ) -> BestMove {
        let children_are_cached = board.empty().count_ones() > MIDDLE;
        let mut queue = Queue::new(self.kernel, board, moves, left.parity, table_move);
        if children_are_cached {
            for board in queue.first_boards() {
                self.cache.prefetch(board);
            }
        }
        let mut best = BestMove::NONE;
        while best.score < threshold
            && let Some(Child { square, board, replies, .. }) = queue.pop()
        {
            let score = if children_are_cached {
                self.middle(board, replies, -threshold, left.after(square))
            } else {
                self.shallow::<{ MIDDLE - 1 }>(board, replies, -threshold, left.after(square))
            };
            best.consider(square, -score);
        }
        best
    }
}
