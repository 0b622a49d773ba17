//! A thread's part in the [`Team`]: offering moves, and testing those of others.

use std::sync::Arc;

use kifuforge_othello::Board;

use super::{Interrupted, Search};
use crate::kernel::Kernel;
use crate::order::Child;
use crate::question::{Answer, Question};
use crate::team::{Split, Team};

/// With fewer empty squares, a move is tested before another thread has woken up.
const SPLIT: u32 = 14;

impl<'a, K: Kernel> Search<'a, K> {
    /// Works for the other threads until the team is dismissed.
    pub(crate) fn help(&mut self, team: &Team) {
        while let Some(task) = team.any_task() {
            self.test_for(&task.split, task.child);
        }
    }

    /// The team, if there is one and these `children` of `board` are worth sharing with it.
    #[inline(always)]
    pub(super) fn team_for(&self, board: Board, children: &[Child]) -> Option<&'a Team> {
        self.shared.team.filter(|_| children.len() > 1 && board.empty().count_ones() >= SPLIT)
    }

    /// Tests `children` together with whichever threads are free.
    pub(super) fn try_together(
        &mut self,
        team: &Team,
        children: &[Child],
        question: Question,
        so_far: Answer,
    ) -> Result<Answer, Interrupted> {
        let split = Arc::new(Split::new(self.split.clone(), question, children.to_vec(), so_far));
        team.offer(&split);
        while let Some(child) = split.take() {
            self.test_for(&split, child);
        }
        team.withdraw(&split);
        while let Some(task) = team.task_below(&split) {
            self.test_for(&task.split, task.child);
        }
        // Whatever cut a test short, other than a move here that cleared the bar, still holds.
        self.poll()?;
        Ok(split.answer())
    }

    fn test_for(&mut self, split: &Arc<Split>, child: Child) {
        let outer = self.split.replace(Arc::clone(split));
        if let Ok(score) = self.test(child.board, child.replies, split.question.reversed()) {
            split.report(Answer { score: -score, best: child.square });
        }
        self.split = outer;
    }
}
