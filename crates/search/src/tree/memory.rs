use kifuforge_game::{EvalCache, Score};

use super::history::{ButterflyHistory, History};

/// No search is deeper than this.
pub(crate) const MAX_DEPTH: u32 = 100;

/// The tables and stacks of one thread, which outlive one search.
#[derive(Debug)]
pub(crate) struct Memory<M> {
    /// It is never cleared, as the evaluator stays the same.
    pub(crate) evals: EvalCache,
    pub(super) butterfly: ButterflyHistory,
    pub(crate) history: History,
    /// The moves that wait to be searched in every node on the current line, end to end.
    pub(super) waiting: Vec<Ranked<M>>,
    /// The moves that were searched without a cutoff in those nodes, end to end.
    pub(super) searched: Vec<M>,
    /// For each height, the principal variation of the node that is open there.
    pub(super) pvs: Vec<Vec<M>>,
    pub(super) stack: Vec<Frame<M>>,
}

/// What is kept for each height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame<M> {
    /// The signature of the move that is being searched, or `None` for a null move.
    pub(super) played: Option<u16>,
    /// The code of that move, if it gains nothing.
    pub(super) quiet: Option<u16>,
    /// Absent in check, and in a search that prunes nothing by it.
    pub(super) static_eval: Option<Score>,
    /// Whether the node is expected to fail high.
    pub(super) is_cut: bool,
    /// The killer moves: the last quiet moves that caused a beta cutoff.
    pub(super) killers: [Option<M>; 2],
}

/// A move that waits to be searched. The highest rank goes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked<M> {
    pub(super) mv: M,
    pub(super) rank: i32,
    /// Its SEE once that is known, and else [`QUIET`] or [`CHECK`].
    pub(super) see: i16,
}

/// Marks a move that gains nothing and gives no check, and whose SEE is not yet known.
pub(super) const QUIET: i16 = i16::MIN;
/// The same, for a move that gives check.
pub(super) const CHECK: i16 = i16::MIN + 1;

impl<M> Ranked<M> {
    /// A move that is taken to lose no material.
    #[inline(always)]
    pub(super) fn new(mv: M, rank: i32) -> Self {
        Ranked { mv, rank, see: 0 }
    }

    #[inline(always)]
    pub(super) fn with_see(mv: M, rank: i32, see: Score) -> Self {
        Ranked {
            mv,
            rank,
            see: see.points().clamp(-Score::INFINITE.points(), Score::INFINITE.points()) as i16,
        }
    }
}

impl<M: Copy> Default for Memory<M> {
    fn default() -> Self {
        // Passes add to the height, at most one to each ply.
        let heights = 2 * MAX_DEPTH as usize + 3;
        let frame = Frame {
            played: None,
            quiet: None,
            static_eval: None,
            is_cut: false,
            killers: [None; 2],
        };
        Memory {
            evals: EvalCache::default(),
            butterfly: ButterflyHistory::default(),
            history: History::default(),
            waiting: Vec::new(),
            searched: Vec::new(),
            pvs: vec![Vec::new(); heights],
            stack: vec![frame; heights],
        }
    }
}

impl<M> Memory<M> {
    pub(crate) fn clear(&mut self) {
        self.butterfly.clear();
        // Killer moves are only ever set together with the history.
        if !self.history.is_empty() {
            self.history.clear();
            self.stack.iter_mut().for_each(|frame| frame.killers = [None, None]);
        }
    }

    /// Takes the highest ranked move of the node whose waiting moves begin at `first`.
    #[inline(always)]
    pub(super) fn take_best(&mut self, first: usize) -> Option<Ranked<M>> {
        // With the index in the low bits of the rank, the maximum needs no branch.
        const INDEX_BITS: u32 = 10;
        let moves = self.waiting[first..].iter().enumerate();
        let top = moves.map(|(index, ranked)| ranked.rank << INDEX_BITS | index as i32).max()?;
        Some(self.waiting.swap_remove(first + top as usize % (1 << INDEX_BITS)))
    }
}
