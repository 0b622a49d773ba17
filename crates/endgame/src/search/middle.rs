//! Small positions: a private cache, and fastest-first ordering by mobility.

use kifuforge_othello::{Board, Square};

use super::state::{DEEP, MIDDLE, Search};
use crate::kernel::Kernel;
use crate::null_window::BestMove;
use crate::order::{Child, Queue};
use crate::regions::Parity;
use crate::stability;

const _: () = assert!(DEEP - 1 <= Queue::CAPACITY, "every empty square may be a move");

impl<K: Kernel> Search<'_, K> {
    #[inline(always)]
    pub(super) fn middle(&mut self, board: Board, moves: u64, threshold: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => -self.middle(board.passed(), replies, -threshold),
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
                    self.try_fastest_first(board, moves, threshold, table_move);
                self.cache.put(board, known.after_search(threshold, score), square);
                score
            },
        )
    }

    #[inline(always)]
    fn try_fastest_first(
        &mut self,
        board: Board,
        mut moves: u64,
        threshold: i32,
        table_move: Option<Square>,
    ) -> BestMove {
        let parity = Parity::of(board.empty());
        let children_are_cached = board.empty().count_ones() > MIDDLE;
        let mut queue = Queue::new(board);
        while moves != 0 {
            let boards = queue.add_four(self.kernel, &mut moves, parity, table_move);
            if children_are_cached {
                for board in boards {
                    self.cache.prefetch(board);
                }
            }
        }
        let mut best = BestMove::NONE;
        while best.score < threshold
            && let Some(Child { square, board, replies }) = queue.pop()
        {
            let score = if children_are_cached {
                self.middle(board, replies, -threshold)
            } else {
                self.shallow::<{ MIDDLE - 1 }>(board, replies, -threshold, parity.after(square))
            };
            best.consider(square, -score);
        }
        best
    }
}
