use kifuforge_game::{Budget, Margins, Tactics};

use super::memory::Memory;
use crate::table::TranspositionTable;
use crate::team::{SHARED_DEPTH, Team};

/// The budget is checked once in this many nodes.
const NODES_PER_CHECK: u64 = 1024;

/// One thread's search in progress.
///
/// Methods with a `PV` parameter search a principal variation node if it is true: one that has a
/// wide window and keeps its best line. Any other node has a null window and only proves a bound.
pub(crate) struct Tree<'a, G: Tactics, E> {
    pub(crate) game: &'a mut G,
    pub(crate) evaluator: &'a E,
    pub(super) table: &'a TranspositionTable,
    pub(super) memory: &'a mut Memory<G::Move>,
    /// Whether the search may prune, in the ways that its game has.
    pub(crate) selective: bool,
    /// The order of a probe's moves picks among equal leaves, and stored trainings depend on that.
    /// So its history counts cutoffs alone, and it ranks all moves of a node.
    pub(crate) is_probe: bool,
    /// Present while the search uses ProbCut.
    pub(crate) margins: Option<&'a Margins>,
    /// Absent while the search must not be aborted.
    pub(crate) budget: Option<&'a Budget>,
    /// Present while other threads search too.
    pub(crate) team: Option<&'a Team>,
    pub(crate) nodes: u64,
    /// The nodes that the team has counted.
    counted: u64,
    /// Once this is set, every score that comes back is meaningless.
    pub(crate) aborted: bool,
    next_check: u64,
    /// The plies from the root, passes and null moves included.
    pub(super) height: usize,
    /// The plies of the current line that are past the horizon.
    pub(super) quiescence_plies: u32,
}

impl<'a, G: Tactics, E> Tree<'a, G, E> {
    pub(crate) fn new(
        game: &'a mut G,
        evaluator: &'a E,
        table: &'a TranspositionTable,
        memory: &'a mut Memory<G::Move>,
    ) -> Self {
        Tree {
            game,
            evaluator,
            table,
            memory,
            selective: false,
            is_probe: false,
            margins: None,
            budget: None,
            team: None,
            nodes: 0,
            counted: 0,
            aborted: false,
            next_check: 0,
            height: 0,
            quiescence_plies: 0,
        }
    }

    /// The principal variation below the move that was last searched as a `PV` node, with the game
    /// to follow it in.
    pub(crate) fn child_pv(&mut self) -> (&[G::Move], &mut G) {
        (&self.memory.pvs[self.height + 1], self.game)
    }

    /// Makes `mv` and the line below it the principal variation of the current node.
    #[inline]
    pub(super) fn update_pv(&mut self, mv: G::Move) {
        let [pv, below, ..] = &mut self.memory.pvs[self.height..] else { return };
        pv.clear();
        pv.push(mv);
        pv.extend_from_slice(below);
    }

    /// The team, if its threads divide the moves of a node of this `depth` among them.
    #[inline]
    pub(crate) fn team_at(&self, depth: u32) -> Option<&'a Team> {
        self.team.filter(|_| depth >= SHARED_DEPTH)
    }

    /// The nodes of all threads.
    pub(crate) fn all_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.counted, self.nodes);
        self.team.map_or(self.nodes, |team| team.count(new))
    }

    /// Whether the search is over, because its budget is spent.
    #[inline]
    pub(crate) fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_check
            && let Some(budget) = self.budget
        {
            self.check(budget);
        }
        self.aborted
    }

    #[cold]
    fn check(&mut self, budget: &Budget) {
        let nodes = self.all_nodes();
        self.aborted |= budget.is_spent(nodes) || self.team.is_some_and(Team::is_dismissed);
        let left = budget.nodes.unwrap_or(u64::MAX).saturating_sub(nodes);
        self.next_check = self.nodes + left.min(NODES_PER_CHECK);
    }
}
