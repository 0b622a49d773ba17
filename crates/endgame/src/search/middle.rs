//! Small positions: a private cache, and the moves that leave the fewest replies first.

use kifuforge_game::cpu::accelerated;
use kifuforge_othello::{Board, Square, Squares};

use super::{Answer, MIDDLE, Search};
use crate::bounds::NO_SCORE;
use crate::order::{Child, Queue, promise};
use crate::regions::Parity;
use crate::stability;

impl Search<'_> {
    #[inline(always)]
    pub(super) fn middle(&mut self, board: Board, moves: u64, bar: i32) -> i32 {
        accelerated(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match board.passed().moves() {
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
                let Answer { score, best } = self.try_by_mobility(board, moves, bar, hint);
                self.cache.put(board, known.after_test(bar, score), best);
                score
            },
        )
    }

    #[inline(always)]
    fn try_by_mobility(
        &mut self,
        board: Board,
        moves: u64,
        bar: i32,
        hint: Option<Square>,
    ) -> Answer {
        let parity = Parity::of(board.empty());
        let children_are_cached = board.empty().count_ones() > MIDDLE;
        let mut queue = Queue::<16>::new();
        for square in Squares::of(moves) {
            let child = Child::of(board, square);
            if children_are_cached {
                self.cache.prefetch(child.board);
            }
            let bonus = 1000 * i32::from(hint == Some(square));
            queue.push(child, bonus + promise(square, child.board, child.replies, parity));
        }
        let mut answer = Answer { score: NO_SCORE, best: Square::first_of(moves) };
        while answer.score < bar
            && let Some(child) = queue.pop()
        {
            let score = -if children_are_cached {
                self.middle(child.board, child.replies, -bar)
            } else {
                self.shallow::<{ MIDDLE - 1 }>(
                    child.board,
                    child.replies,
                    -bar,
                    parity.after(child.square),
                )
            };
            if score > answer.score {
                answer = Answer { score, best: child.square };
            }
        }
        answer
    }
}
