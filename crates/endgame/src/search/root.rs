//! Closes in on the score by one test after another, as MTD(f) does.

use kifuforge_othello::{Board, Square};

use super::{Interrupted, Search};
use crate::bounds::Bounds;
use crate::kernel::Kernel;
use crate::question::{Answer, Question, Rigour};
use crate::table::Entry;
use crate::window::Window;

impl<K: Kernel> Search<'_, K> {
    /// The score of `board` as far as `window` asks for it. The mover must have a move.
    ///
    /// Rehearsals prove nothing, but each leaves a better guess and better moves for the next.
    pub(crate) fn solve(&mut self, board: Board, window: Window) -> Result<Answer, Interrupted> {
        let entry = self.shared.table.get(board).unwrap_or(Entry::UNKNOWN);
        let Bounds { lower, upper } = entry.bounds;
        let mut guess = self.first_guess(board)?.max(lower.into()).min(upper.into());
        let mut best = entry.best;
        let is_solved = entry.rigour == Rigour::Exact && lower == upper;
        if self.shared.model.is_some() && !is_solved {
            for &rigour in Rigour::rehearsals(board.empty().count_ones()) {
                guess = self.close_in(board, window, rigour, guess, &mut best)?;
            }
        }
        let score = self.close_in(board, window, Rigour::Exact, guess, &mut best)?;
        Ok(Answer { score, best: best.unwrap_or(Square::first_of(board.moves())) })
    }

    /// Tests bars next to the latest bound, and keeps in `best` the last move that cleared one.
    fn close_in(
        &mut self,
        board: Board,
        window: Window,
        rigour: Rigour,
        mut guess: i32,
        best: &mut Option<Square>,
    ) -> Result<i32, Interrupted> {
        let mut known = Bounds::UNKNOWN;
        while let Some(bar) = window.next_bar(known, guess - 1) {
            self.nodes += 1;
            self.poll()?;
            let question = Question { bar, rigour };
            let answer = self.kernel.run(
                #[inline(always)]
                || self.try_moves(board, board.moves(), question, *best),
            )?;
            if answer.score > bar {
                *best = Some(answer.best);
            }
            (known, guess) = (known.after_test(bar, answer.score), answer.score);
        }
        Ok(window.score(known))
    }
}
