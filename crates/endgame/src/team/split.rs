use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use kifuforge_othello::Square;

use crate::null_window::{BestMove, NullWindow};
use crate::order::Child;

/// The remaining moves of a position, for any thread to search.
///
/// Helpers join and leave under the team's lock, which orders their reports before the owner's
/// reading of the best move. So the atomics need no ordering of their own.
pub(crate) struct SplitPoint {
    /// The split point under which the owner was working.
    parent: Option<Arc<SplitPoint>>,
    pub(crate) window: NullWindow,
    children: Vec<Child>,
    taken: AtomicUsize,
    helpers: AtomicUsize,
    /// The best score so far, above the six bits of its move.
    best: AtomicI32,
}

impl SplitPoint {
    /// `children` are in order, and `so_far` is the best of their elder brothers.
    pub(crate) fn new(
        parent: Option<Arc<SplitPoint>>,
        window: NullWindow,
        children: Vec<Child>,
        so_far: BestMove,
    ) -> SplitPoint {
        let (taken, helpers, best) = (0.into(), 0.into(), pack(so_far).into());
        SplitPoint { parent, window, children, taken, helpers, best }
    }

    /// The next move to search, unless none is left or needed.
    pub(crate) fn take(&self) -> Option<Child> {
        let next = self.children.get(self.taken.fetch_add(1, Relaxed));
        next.copied().filter(|_| !self.is_cut_off())
    }

    pub(crate) fn report(&self, best: BestMove) {
        self.best.fetch_max(pack(best), Relaxed);
    }

    pub(crate) fn best(&self) -> BestMove {
        let packed = self.best.load(Relaxed);
        BestMove { score: packed >> 6, square: Square::first_of(1 << (packed & 63)) }
    }

    /// Whether a move has failed high here or further up, so that no more work is needed.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.ancestors().any(|split| split.best().score > split.window.threshold)
    }

    pub(super) fn is_open(&self) -> bool {
        self.taken.load(Relaxed) < self.children.len()
    }

    pub(super) fn is_below(&self, other: &SplitPoint) -> bool {
        self.ancestors().any(|split| std::ptr::eq(split, other))
    }

    /// The empty squares left after a move, which tell how much work it is.
    pub(super) fn size(&self) -> u32 {
        self.children.first().map_or(0, |child| child.board.empty().count_ones())
    }

    pub(super) fn join(&self) {
        self.helpers.fetch_add(1, Relaxed);
    }

    pub(super) fn leave(&self) {
        self.helpers.fetch_sub(1, Relaxed);
    }

    pub(super) fn has_helpers(&self) -> bool {
        self.helpers.load(Relaxed) > 0
    }

    fn ancestors(&self) -> impl Iterator<Item = &SplitPoint> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }
}

fn pack(best: BestMove) -> i32 {
    best.score << 6 | best.square.index() as i32
}
