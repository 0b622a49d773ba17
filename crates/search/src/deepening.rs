//! Iterative deepening, on one thread or on several.

use std::thread;

use kifuforge_game::{Evaluator, Margins, Tactics};

use crate::plan::Plan;
use crate::root::Root;
use crate::table::TranspositionTable;
use crate::team::Team;
use crate::tree::{Memory, Tree};
use crate::{Analysis, Certainty};

/// Each ply of a line keeps an evaluator's state on the stack. Only what is used takes memory.
const STACK_BYTES: usize = 16 << 20;

/// What a search has found so far, and where to report it.
pub(crate) struct Progress<'a, M> {
    pub(crate) root: Root<M>,
    pub(crate) analysis: Analysis<M>,
    pub(crate) report: &'a mut dyn FnMut(&Analysis<M>),
}

impl<M: Copy + Eq + Into<u16>> Progress<'_, M> {
    pub(crate) fn finish(&mut self, depth: u32, certainty: Certainty, plan: &Plan) {
        (self.analysis.depth, self.analysis.certainty) = (depth, certainty);
        self.update(plan);
        (self.report)(&self.analysis);
    }

    pub(crate) fn update(&mut self, plan: &Plan) {
        self.root.lines().clone_into(&mut self.analysis.lines);
        self.analysis.elapsed = plan.elapsed();
    }
}

/// What is the same for every thread of a search.
pub(crate) struct Deepening<'a, G, E> {
    pub(crate) game: &'a G,
    pub(crate) evaluator: &'a E,
    pub(crate) table: &'a TranspositionTable,
    pub(crate) plan: &'a Plan,
    pub(crate) selective: bool,
    pub(crate) margins: Option<&'a Margins>,
}

impl<G: Tactics, E: Evaluator<G>> Deepening<'_, G, E> {
    /// Searches on this thread with the memory `own`, and on one more for each of `helpers`.
    pub(crate) fn run(
        &self,
        own: &mut Memory<G::Move>,
        helpers: &mut [Memory<G::Move>],
        progress: &mut Progress<G::Move>,
    ) {
        if helpers.is_empty() {
            return self.lead(own, None, progress);
        }
        let team = &Team::new();
        thread::scope(|scope| {
            let start = |memory| {
                let (root, thread) = (progress.root.clone(), thread::Builder::new());
                let help = move || self.help(memory, team, root);
                thread.stack_size(STACK_BYTES).spawn_scoped(scope, help).ok()
            };
            // The search goes on without any thread that the system refuses.
            let started = Vec::from_iter(helpers.iter_mut().filter_map(start));
            self.lead(own, Some(team), progress);
            team.dismiss();
            for (root, depth) in started.into_iter().filter_map(|helper| helper.join().ok()) {
                progress.root.learn_from(root);
                progress.analysis.depth = progress.analysis.depth.max(depth);
            }
        });
        progress.analysis.nodes = team.count(0);
    }

    /// The first thread reports each iteration, and decides when the search ends.
    fn lead(
        &self,
        memory: &mut Memory<G::Move>,
        team: Option<&Team>,
        progress: &mut Progress<G::Move>,
    ) {
        let (plan, mut game) = (self.plan, self.game.clone());
        let mut tree = self.tree(&mut game, memory, team);
        for depth in plan.depths() {
            progress.root.iterate(&mut tree, depth);
            progress.analysis.nodes = tree.all_nodes();
            if tree.aborted {
                return;
            }
            progress.finish(depth, Certainty::Estimate, plan);
            // The first iteration always finishes, so that there is a move to give.
            tree.budget = Some(&plan.budget);
            let is_forced = plan.saves_time() && progress.root.moves().len() == 1;
            let is_forced = is_forced || progress.root.has_proven_mate(depth);
            if is_forced || !plan.has_time_for_more() || tree.must_abort() {
                return;
            }
        }
    }

    /// Gives the root as this thread leaves it, and the depth of its last finished iteration.
    fn help(
        &self,
        memory: &mut Memory<G::Move>,
        team: &Team,
        mut root: Root<G::Move>,
    ) -> (Root<G::Move>, u32) {
        let mut game = self.game.clone();
        let mut tree = self.tree(&mut game, memory, Some(team));
        tree.budget = Some(&self.plan.budget);
        let is_finished = |&depth: &u32| {
            root.iterate(&mut tree, depth);
            !tree.aborted
        };
        let depth = self.plan.depths().take_while(is_finished).last().unwrap_or(0);
        tree.all_nodes();
        (root, depth)
    }

    fn tree<'a>(
        &'a self,
        game: &'a mut G,
        memory: &'a mut Memory<G::Move>,
        team: Option<&'a Team>,
    ) -> Tree<'a, G, E> {
        // A shallower search meets no leaf twice.
        if E::IS_CACHED && self.plan.depth > 2 {
            memory.evals.reserve(2 * self.plan.depth + 4);
        }
        if G::HISTORY_ORDERING {
            memory.history.prepare(self.table.bytes());
        }
        let mut tree = Tree::new(game, self.evaluator, self.table, memory);
        (tree.selective, tree.margins, tree.team) = (self.selective, self.margins, team);
        tree
    }
}
