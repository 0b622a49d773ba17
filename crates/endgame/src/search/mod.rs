//! The search, in tiers: the fewer squares are empty, the less it pays to think before moving.
//!
//! `root` asks the questions, and `deep`, `middle`, `shallow` and `last` answer them. Only `deep`
//! knows of the model (`advice`, `guess`) and of other threads (`parallel`).

mod advice;
mod deep;
mod guess;
mod last;
mod middle;
mod parallel;
mod root;
mod shallow;

use std::sync::Arc;

use kifuforge_othello::{Board, PatternEvaluator};

use crate::kernel::Kernel;
use crate::question::Question;
use crate::table::{Cache, Table};
use crate::team::{Meter, Split, Team};

/// From so many empty squares on, moves are sorted and positions are cached.
const MIDDLE: u32 = 7;
/// From so many on, positions go to the shared table, and a search can be interrupted.
const DEEP: u32 = 12;

/// The nodes between two looks at the budget.
const POLL_INTERVAL: u64 = 4096;

/// The budget is spent, or another thread has made the answer needless.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted;

/// What all threads share while they work on one problem.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a> {
    pub(crate) table: &'a Table,
    pub(crate) meter: &'a Meter<'a>,
    pub(crate) model: Option<&'a PatternEvaluator>,
    pub(crate) team: Option<&'a Team>,
}

/// One thread's work on one problem.
pub(crate) struct Search<'a, K> {
    kernel: K,
    shared: Shared<'a>,
    cache: &'a mut Cache,
    /// The innermost split of which this thread is testing a move.
    split: Option<Arc<Split>>,
    /// The nodes that the meter has not been told of.
    nodes: u64,
}

impl<'a, K: Kernel> Search<'a, K> {
    pub(crate) fn new(kernel: K, shared: Shared<'a>, cache: &'a mut Cache) -> Self {
        Search { kernel, shared, cache, split: None, nodes: 0 }
    }

    /// Answers `question` for `board`, whose legal moves are `moves`, in the tier that suits it.
    #[inline(always)]
    fn test(&mut self, board: Board, moves: u64, question: Question) -> Result<i32, Interrupted> {
        match board.empty().count_ones() {
            DEEP.. => self.deep(board, moves, question),
            MIDDLE.. => Ok(self.middle(board, moves, question.bar)),
            _ => Ok(self.near_end(board, moves, question.bar)),
        }
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Interrupted> {
        if self.nodes >= POLL_INTERVAL {
            self.shared.meter.charge(std::mem::take(&mut self.nodes));
        }
        let is_moot = self.split.as_ref().is_some_and(|split| split.is_moot());
        if is_moot || self.shared.meter.is_spent() { Err(Interrupted) } else { Ok(()) }
    }
}

impl<K> Drop for Search<'_, K> {
    fn drop(&mut self) {
        self.shared.meter.charge(self.nodes);
    }
}
