//! Large positions, where any effort to shrink the tree pays.

use kifuforge_game::cpu::accelerated;
use kifuforge_othello::{Board, Square, Squares};

use super::{Answer, DEEP, Interrupted, Search};
use crate::bounds::{Bounds, NO_SCORE};
use crate::order::{Child, Queue, promise};
use crate::regions::Parity;
use crate::stability;
use crate::table::Entry;

impl Search<'_> {
    pub(super) fn deep(&mut self, board: Board, moves: u64, bar: i32) -> Result<i32, Interrupted> {
        accelerated(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.poll()?;
                if moves == 0 {
                    return match board.passed().moves() {
                        0 => Ok(board.margin()),
                        replies => Ok(-self.deep(board.passed(), replies, -bar)?),
                    };
                }
                let entry = self.table.get(board);
                let known = entry.map_or(Bounds::UNKNOWN, |entry| entry.bounds);
                if let Some(score) = known.answer(bar) {
                    return Ok(score);
                }
                if let Some(ceiling) = stability::ceiling_below(board, bar) {
                    return Ok(ceiling);
                }
                let hint = entry.map(|entry| entry.best);
                let Answer { score, best } = self.try_moves(board, moves, bar, hint)?;
                self.table.put(board, Entry { bounds: known.after_test(bar, score), best });
                Ok(score)
            },
        )
    }

    /// Tests the `moves`, of which there must be one, until one clears the bar.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        board: Board,
        moves: u64,
        bar: i32,
        hint: Option<Square>,
    ) -> Result<Answer, Interrupted> {
        let parity = Parity::of(board.empty());
        let children_are_deep = board.empty().count_ones() > DEEP;
        let mut queue = Queue::<64>::new();
        for square in Squares::of(moves) {
            let child = Child::of(board, square);
            if children_are_deep {
                self.table.prefetch(child.board);
            }
            let bonus = 1000 * i32::from(hint == Some(square));
            queue.push(child, bonus + promise(square, child.board, child.replies, parity));
        }
        if children_are_deep && let Some(answer) = self.known_cut(board, moves, bar) {
            return Ok(answer);
        }
        let mut answer = Answer { score: NO_SCORE, best: Square::first_of(moves) };
        while answer.score < bar
            && let Some(child) = queue.pop()
        {
            let score = -self.test(child.board, child.replies, -bar)?;
            if score > answer.score {
                answer = Answer { score, best: child.square };
            }
        }
        Ok(answer)
    }

    /// A move that the table already shows to clear the bar.
    #[inline(always)]
    fn known_cut(&self, board: Board, moves: u64, bar: i32) -> Option<Answer> {
        for best in Squares::of(moves) {
            if let Some(entry) = self.table.get(board.after(best, board.flips(best)))
                && let score = -i32::from(entry.bounds.upper)
                && score > bar
            {
                return Some(Answer { score, best });
            }
        }
        None
    }
}
