use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// A switch with which one thread asks others to stop. Clones share it.
///
/// ```
/// let stop = kifuforge_game::Stop::default();
/// stop.clone().request();
/// assert!(stop.is_requested());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks everyone who holds this switch to stop.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether anyone has asked to stop.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When a search must give up. By default it never must.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Budget {
    /// Give up when this is requested.
    pub stop: Stop,
    /// Give up at this time.
    pub deadline: Option<Instant>,
    /// Give up after this many nodes.
    pub nodes: Option<u64>,
}

impl Budget {
    /// Whether a search that has visited `nodes` must give up. It may read the clock, so ask
    /// every few thousand nodes only.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.stop.is_requested()
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
