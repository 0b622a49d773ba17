//! A thread's part in the [`Team`]: offering moves, and searching those of others.

use std::sync::Arc;

use kifuforge_othello::Board;

use super::state::{Interrupted, Search};
use crate::kernel::Kernel;
use crate::null_window::{BestMove, NullWindow};
use crate::order::Child;
use crate::team::{SplitPoint, Team};

/// With fewer empty squares, a move is searched before another thread has woken up.
const SPLIT: u32 = 14;

impl<'a, K: Kernel> Search<'a, K> {
    /// Works for the other threads until the team is dismissed.
    pub(crate) fn help(&mut self, team: &Team) {
        while let Some(task) = team.any_task() {
            self.search_for(&task.split, task.child);
        }
    }

    /// The team, if there is one and these `children` of `board` are worth sharing with it.
    #[inline(always)]
    pub(super) fn team_for(&self, board: Board, children: &[Child]) -> Option<&'a Team> {
        self.shared.team.filter(|_| children.len() > 1 && board.empty().count_ones() >= SPLIT)
    }

    /// Searches `children` together with whichever threads are free.
    pub(super) fn try_together(
        &mut self,
        team: &Team,
        children: &[Child],
        window: NullWindow,
        so_far: BestMove,
    ) -> Result<BestMove, Interrupted> {
        let split =
            Arc::new(SplitPoint::new(self.split.clone(), window, children.to_vec(), so_far));
        team.offer(&split);
        while let Some(child) = split.take() {
            self.search_for(&split, child);
        }
        team.withdraw(&split);
        while let Some(task) = team.task_below(&split) {
            self.search_for(&task.split, task.child);
        }
        // Whatever interrupted a search, other than a cutoff here, still holds.
        self.poll()?;
        Ok(split.best())
    }

    fn search_for(&mut self, split: &Arc<SplitPoint>, child: Child) {
        let outer = self.split.replace(Arc::clone(split));
        if let Ok(score) = self.search(child.board, child.replies, split.window.negated()) {
            split.report(BestMove { score: -score, square: child.square });
        }
        self.split = outer;
    }
}
