//! Parallel search by the Young Brothers Wait Concept (YBWC).
//!
//! When the first move of a large position has failed low, the others will probably all be needed.
//! The thread that owns the position then offers them as a [`SplitPoint`]. Threads without work
//! take a move from the largest offer, and sleep while there is none.

mod counter;
mod split;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) use counter::NodeCounter;
pub(crate) use split::SplitPoint;

use crate::order::Child;

/// The threads that work on one problem.
#[derive(Default)]
pub(crate) struct Team {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    offers: Vec<Arc<SplitPoint>>,
    sleepers: usize,
    dismissed: bool,
}

/// A move of another thread's position. That thread waits until this is dropped.
pub(crate) struct Task<'a> {
    team: &'a Team,
    pub(crate) split: Arc<SplitPoint>,
    pub(crate) child: Child,
}

impl Team {
    pub(crate) fn offer(&self, split: &Arc<SplitPoint>) {
        self.change(|state| state.offers.push(Arc::clone(split)));
    }

    pub(crate) fn withdraw(&self, split: &Arc<SplitPoint>) {
        self.lock().offers.retain(|offer| !Arc::ptr_eq(offer, split));
    }

    /// Does the leader's `work`, and then dismisses the helpers, even after a panic.
    pub(crate) fn lead<R>(&self, work: impl FnOnce() -> R) -> R {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        self.change(|state| state.dismissed = true);
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    /// Waits for any task, until the team is dismissed.
    pub(crate) fn any_task(&self) -> Option<Task<'_>> {
        self.wait_for_task(|_| true, |state| state.dismissed)
    }

    /// Waits for a task that brings `split` nearer to its end, until nobody works on it any more.
    pub(crate) fn task_below(&self, split: &SplitPoint) -> Option<Task<'_>> {
        self.wait_for_task(|offer| offer.is_below(split), |_| !split.has_helpers())
    }

    fn wait_for_task(
        &self,
        suits: impl Fn(&SplitPoint) -> bool,
        is_over: impl Fn(&State) -> bool,
    ) -> Option<Task<'_>> {
        let mut state = self.lock();
        while !is_over(&state) {
            let open = state.offers.iter().filter(|offer| offer.is_open() && suits(offer));
            let Some(split) = open.max_by_key(|offer| offer.size()) else {
                state.sleepers += 1;
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.sleepers -= 1;
                continue;
            };
            if let Some(child) = split.take() {
                split.join();
                return Some(Task { team: self, split: Arc::clone(split), child });
            }
        }
        None
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        let anyone_sleeps = state.sleepers > 0;
        drop(state);
        if anyone_sleeps {
            self.changed.notify_all();
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.team.change(|_| self.split.leave());
    }
}
