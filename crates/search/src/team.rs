//! What the threads of one search share besides the transposition table.
//!
//! Each thread searches the whole tree, as in Lazy SMP. As in ABDADA, a thread puts off a move
//! that another is searching, and later finds its result in the table.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};

/// Shallower moves are searched too quickly to be worth a claim.
pub(crate) const SHARED_DEPTH: u32 = 3;

const CLAIMS: usize = 1 << 12;

pub(crate) struct Team {
    nodes: AtomicU64,
    is_dismissed: AtomicBool,
    /// The moves that are being searched. One that is lost to a collision is searched twice.
    claims: Box<[AtomicU32]>,
}

/// A move in a position, to be searched to a depth.
#[derive(Clone, Copy)]
pub(crate) struct Task(u64);

impl Task {
    #[inline]
    pub(crate) fn new(key: u64, mv: impl Into<u16>, depth: u32) -> Task {
        let code = u64::from(depth) << 16 | u64::from(mv.into());
        Task(key ^ code.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline]
    fn mark(self) -> u32 {
        self.0 as u32 | 1
    }
}

impl Team {
    pub(crate) fn new() -> Team {
        let claims = (0..CLAIMS).map(|_| AtomicU32::new(0)).collect();
        Team { nodes: AtomicU64::new(0), is_dismissed: AtomicBool::new(false), claims }
    }

    /// Adds one thread's new nodes, and gives those of all threads.
    pub(crate) fn count(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Ordering::Relaxed) + nodes
    }

    /// Ends the search of every thread.
    pub(crate) fn dismiss(&self) {
        self.is_dismissed.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Ordering::Relaxed)
    }

    #[inline]
    pub(crate) fn is_claimed(&self, task: Task) -> bool {
        self.slot(task).load(Ordering::Relaxed) == task.mark()
    }

    #[inline]
    pub(crate) fn claim(&self, task: Task) -> Claim<'_> {
        self.slot(task).store(task.mark(), Ordering::Relaxed);
        Claim { team: self, task }
    }

    #[inline]
    fn slot(&self, task: Task) -> &AtomicU32 {
        &self.claims[(task.0 >> 32) as usize % CLAIMS]
    }
}

/// Until it is dropped, other threads put its task off.
pub(crate) struct Claim<'a> {
    team: &'a Team,
    task: Task,
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.team.is_claimed(self.task) {
            self.team.slot(self.task).store(0, Ordering::Relaxed);
        }
    }
}
