//! Large positions, where any effort to shrink the tree pays.

use kifuforge_othello::{Board, Square, Squares};

use super::{DEEP, Interrupted, Search};
use crate::bounds::{Bounds, WIPE_OUT};
use crate::kernel::Kernel;
use crate::order::Child;
use crate::question::{Answer, Question, Rigour};
use crate::stability;
use crate::table::Entry;

impl<K: Kernel> Search<'_, K> {
    pub(super) fn deep(
        &mut self,
        board: Board,
        moves: u64,
        question: Question,
    ) -> Result<i32, Interrupted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                self.poll()?;
                let Question { bar, rigour } = question;

                // 1. Without a move, the turn passes or the game is over.
                if moves == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => Ok(board.margin()),
                        replies => Ok(-self.deep(board.passed(), replies, question.reversed())?),
                    };
                }

                // 2. The table may know the answer.
                let entry = self.shared.table.get(board).unwrap_or(Entry::UNKNOWN);
                if let Some(score) = entry.bounds_at(rigour).answer(bar) {
                    return Ok(score);
                }

                // 3. The opponent's stable discs may put the bar out of reach.
                if let Some(ceiling) = stability::ceiling_below(board, bar) {
                    return Ok(ceiling);
                }

                // 4. A rehearsal leaves clear cases to the model.
                if let Some(guess) = self.clear_guess(board, question)? {
                    return Ok(guess);
                }

                // 5. Otherwise the moves must tell.
                let answer = self.try_moves(board, moves, question, entry.best)?;
                self.shared.table.put(board, entry.after_test(question, answer));
                Ok(answer.score)
            },
        )
    }

    /// Tests the `moves`, of which there must be one, until one clears the bar.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        board: Board,
        moves: u64,
        question: Question,
        hint: Option<Square>,
    ) -> Result<Answer, Interrupted> {
        // 1. Moves whose outcome is known need no search, and one of them may be enough.
        let (mut children, mut answer) = self.open_children(board, moves, question);

        // 2. A move that cleared a bar before will probably do so again.
        let hinted = children.iter().position(|child| Some(child.square) == hint);
        if answer.score < question.bar
            && let Some(place) = hinted
        {
            self.try_move(children.remove(place), question, &mut answer)?;
        }
        if answer.score > question.bar {
            return Ok(answer);
        }

        // 3. The rest take turns, until one has failed and other threads can share the others.
        self.sort(board, &mut children, question)?;
        for (place, &child) in children.iter().enumerate() {
            if (place > 0 || hinted.is_some())
                && let Some(team) = self.team_for(board, &children[place..])
            {
                return self.try_together(team, &children[place..], question, answer);
            }
            self.try_move(child, question, &mut answer)?;
            if answer.score > question.bar {
                break;
            }
        }
        Ok(answer)
    }

    #[inline(always)]
    fn try_move(
        &mut self,
        child: Child,
        question: Question,
        answer: &mut Answer,
    ) -> Result<(), Interrupted> {
        answer.consider(child.square, -self.test(child.board, child.replies, question.reversed())?);
        Ok(())
    }

    /// The moves that need a search, and the best answer among the others.
    #[inline(always)]
    fn open_children(&self, board: Board, moves: u64, question: Question) -> (Vec<Child>, Answer) {
        let mut children = Vec::with_capacity(moves.count_ones() as usize);
        for square in Squares::of(moves) {
            let child = Child::of(self.kernel, board, square);
            self.prefetch(child.board);
            children.push(child);
        }
        let mut answer = Answer::NONE;
        children.retain(
            #[inline(always)]
            |child| {
                let known = self.known(child.board, question.rigour).answer(-question.bar);
                known.inspect(|score| answer.consider(child.square, -score)).is_none()
            },
        );
        (children, answer)
    }

    #[inline(always)]
    fn prefetch(&self, board: Board) {
        match board.empty().count_ones() {
            DEEP.. => self.shared.table.prefetch(board),
            _ => self.cache.prefetch(board),
        }
    }

    #[inline(always)]
    fn known(&self, board: Board, rigour: Rigour) -> Bounds {
        match board.empty().count_ones() {
            _ if board.mover() == 0 => Bounds::exactly(-WIPE_OUT),
            DEEP.. => self.shared.table.get(board).unwrap_or(Entry::UNKNOWN).bounds_at(rigour),
            _ => self.cache.get(board).0,
        }
    }
}
