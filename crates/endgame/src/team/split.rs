use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use kifuforge_othello::Square;

use crate::order::Child;
use crate::question::{Answer, Question};

/// The remaining moves of a position, for any thread to test.
///
/// Helpers join and leave under the team's lock, which orders their reports before the owner's
/// reading of the answer. So the atomics need no ordering of their own.
pub(crate) struct Split {
    /// The split under which the owner was working.
    parent: Option<Arc<Split>>,
    pub(crate) question: Question,
    children: Vec<Child>,
    taken: AtomicUsize,
    helpers: AtomicUsize,
    /// The best score so far, above the six bits of its move.
    answer: AtomicI32,
}

impl Split {
    /// `children` are in order, and `so_far` is the best of their elder brothers.
    pub(crate) fn new(
        parent: Option<Arc<Split>>,
        question: Question,
        children: Vec<Child>,
        so_far: Answer,
    ) -> Split {
        let (taken, helpers, answer) = (0.into(), 0.into(), pack(so_far).into());
        Split { parent, question, children, taken, helpers, answer }
    }

    /// The next move to test, unless none is left or needed.
    pub(crate) fn take(&self) -> Option<Child> {
        let next = self.children.get(self.taken.fetch_add(1, Relaxed));
        next.copied().filter(|_| !self.is_moot())
    }

    pub(crate) fn report(&self, answer: Answer) {
        self.answer.fetch_max(pack(answer), Relaxed);
    }

    pub(crate) fn answer(&self) -> Answer {
        let packed = self.answer.load(Relaxed);
        Answer { score: packed >> 6, best: Square::first_of(1 << (packed & 63)) }
    }

    /// Whether a move has cleared the bar here or further up, so that no more work is needed.
    pub(crate) fn is_moot(&self) -> bool {
        self.lineage().any(|split| split.answer().score > split.question.bar)
    }

    pub(super) fn is_open(&self) -> bool {
        self.taken.load(Relaxed) < self.children.len()
    }

    pub(super) fn is_below(&self, other: &Split) -> bool {
        self.lineage().any(|split| std::ptr::eq(split, other))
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

    fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }
}

fn pack(answer: Answer) -> i32 {
    answer.score << 6 | answer.best.index() as i32
}
