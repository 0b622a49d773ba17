//! Small positions: a private cache, and the moves that leave the fewest replies first.

use kifuforge_othello::{Board, Square};

use super::{DEEP, MIDDLE, Search};
use crate::kernel::Kernel;
use crate::order::{Child, Queue};
use crate::question::Answer;
use crate::regions::Parity;
use crate::stability;

const _: () = assert!(DEEP - 1 <= Queue::CAPACITY, "every empty square may be a move");

impl<K: Kernel> Search<'_, K> {
    #[inline(always)]
    pub(super) fn middle(&mut self, board: Board, moves: u64, bar: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => -self.middle(board.passed(), replies, -bar),
                    };
                }
                let (known, hint) = self.cache.get(board);
                if let Some(score) = known.answer(bar) {
                    return score;
                }
                if let Some(ceiling) = stability::ceiling_below(board, bar) {
                    return ceiling;
                }
                let Answer { score, best } = self.try_cheapest_first(board, moves, bar, hint);
                self.cache.put(board, known.after_test(bar, score), best);
                score
            },
        )
    }

    #[inline(always)]
    fn try_cheapest_first(
        &mut self,
        board: Board,
        mut moves: u64,
        bar: i32,
        hint: Option<Square>,
    ) -> Answer {
        let parity = Parity::of(board.empty());
        let children_are_cached = board.empty().count_ones() > MIDDLE;
        let mut queue = Queue::new(board);
        while moves != 0 {
            let boards = queue.add_four(self.kernel, &mut moves, parity, hint);
            if children_are_cached {
                for board in boards {
                    self.cache.prefetch(board);
                }
            }
        }
        let mut answer = Answer::NONE;
        while answer.score < bar
            && let Some(Child { square, board, replies }) = queue.pop()
        {
            let score = if children_are_cached {
                self.middle(board, replies, -bar)
            } else {
                self.shallow::<{ MIDDLE - 1 }>(board, replies, -bar, parity.after(square))
            };
            answer.consider(square, -score);
        }
        answer
    }
}
