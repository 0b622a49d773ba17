use std::sync::Arc;

use kifuforge_game::EvalCache;
use kifuforge_othello::PatternEvaluator;

use crate::eval_state::Model;
use crate::table::{Cache, TranspositionTable};
use crate::team::{NodeCounter, SplitPoint, Team};

/// With at least this many empty squares, moves are sorted and positions are cached.
pub(super) const MIDDLE: u32 = 7;
/// With at least this many, moves are looked up in the shared table, and the budget is checked.
pub(super) const DEEP: u32 = 12;

/// The nodes between two checks of the budget.
const POLL_INTERVAL: u64 = 4096;

/// The budget is spent, or another thread has caused a cutoff above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted;

/// What all threads share while they work on one problem.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a> {
    pub(crate) table: &'a TranspositionTable,
    pub(crate) counter: &'a NodeCounter<'a>,
    pub(crate) model: Option<&'a PatternEvaluator>,
    pub(crate) team: Option<&'a Team>,
}

/// What one thread keeps from a problem to the next.
#[derive(Default)]
pub(crate) struct Caches {
    pub(crate) positions: Cache,
    pub(crate) estimates: EvalCache,
}

/// One thread's work on one problem.
pub(crate) struct Search<'a, K> {
    pub(super) kernel: K,
    pub(super) shared: Shared<'a>,
    pub(super) cache: &'a mut Cache,
    pub(super) model: Option<Model<'a>>,
    /// The innermost split point of which this thread is searching a move.
    pub(super) split: Option<Arc<SplitPoint>>,
    /// The nodes that are not yet added to the shared counter.
    pub(super) nodes: u64,
}

impl<'a, K> Search<'a, K> {
    /// A search of a problem with this many `empties`.
    pub(crate) fn new(kernel: K, shared: Shared<'a>, caches: &'a mut Caches, empties: u32) -> Self {
        let Caches { positions, estimates } = caches;
        if shared.model.is_some_and(PatternEvaluator::has_network) && empties > DEEP {
            estimates.reserve(empties - 4);
        }
        let model = shared.model.map(|evaluator| Model { evaluator, cache: estimates });
        Search { kernel, shared, cache: positions.reserve(empties), model, split: None, nodes: 0 }
    }

    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Interrupted> {
        if self.nodes >= POLL_INTERVAL {
            self.shared.counter.add(std::mem::take(&mut self.nodes));
        }
        let is_cut_off = self.split.as_ref().is_some_and(|split| split.is_cut_off());
        if is_cut_off || self.shared.counter.is_spent() { Err(Interrupted) } else { Ok(()) }
    }
}

impl<K> Drop for Search<'_, K> {
    fn drop(&mut self) {
        self.shared.counter.add(self.nodes);
    }
}
