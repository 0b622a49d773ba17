use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use kifuforge_game::Budget;

/// Counts all threads' nodes against one budget.
pub(crate) struct NodeCounter<'a> {
    budget: &'a Budget,
    nodes: AtomicU64,
    spent: AtomicBool,
}

impl<'a> NodeCounter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> NodeCounter<'a> {
        NodeCounter { budget, nodes: 0.into(), spent: budget.is_spent(0).into() }
    }

    /// Adds `nodes` and checks the budget, which may read the clock.
    pub(crate) fn add(&self, nodes: u64) {
        if self.budget.is_spent(self.nodes.fetch_add(nodes, Relaxed) + nodes) {
            self.spent.store(true, Relaxed);
        }
    }

    /// Whether any thread has found the budget spent. Once true it stays so.
    #[inline(always)]
    pub(crate) fn is_spent(&self) -> bool {
        self.spent.load(Relaxed)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
