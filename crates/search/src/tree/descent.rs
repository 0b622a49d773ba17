//! From a node to its children.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::frontier;
use super::pruning::Depths;
use super::state::Tree;
use crate::team::Task;
use crate::window::Window;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// Principal variation search of one move. Unless it `is_first`, the move gets the full depth
    /// and the wide window only after it has beaten alpha without them.
    #[inline]
    pub(super) fn pvs<const PV: bool>(
        &mut self,
        state: &E::State,
        mv: G::Move,
        Depths { reduced, full }: Depths,
        window: Window,
        is_first: bool,
    ) -> Score {
        let null = Window::null(window.alpha);
        if G::HEURISTIC_PRUNING && !is_first && reduced < full {
            self.expect_cut(true);
            let bound = self.search_move::<false>(state, mv, reduced, null);
            if bound <= window.alpha || self.aborted {
                return bound;
            }
        }
        if !PV || !is_first {
            self.expect_cut(!self.memory.stack[self.height].is_cut);
            let bound = self.search_move::<false>(state, mv, full, null);
            if !PV || bound <= window.alpha || self.aborted {
                return bound;
            }
        }
        self.expect_cut(false);
        self.search_move::<true>(state, mv, full, window)
    }

    /// Says whether the next child is expected to fail high.
    #[inline(always)]
    pub(super) fn expect_cut(&mut self, is_cut: bool) {
        if G::HEURISTIC_PRUNING {
            self.memory.stack[self.height + 1].is_cut = is_cut;
        }
    }

    /// [`Tree::pvs`] for the move of the root with this `number`, counted from 1.
    pub(crate) fn search_root_move(
        &mut self,
        state: &E::State,
        (mv, number): (G::Move, u32),
        depth: u32,
        window: Window,
        is_first: bool,
    ) -> Score {
        // Near the leaves a re-search costs more than a null window saves.
        let is_first = is_first || frontier::covers::<G>(depth);
        let depths = self.root_depths(mv, number, depth);
        let _claim =
            self.team_at(depth).map(|team| team.claim(Task::new(self.game.key(), mv, depth)));
        self.pvs::<true>(state, mv, depths, window, is_first)
    }

    /// The score of `mv` for its mover, in a search of `depth` plies of which it is the first.
    #[inline(always)]
    pub(crate) fn search_move<const PV: bool>(
        &mut self,
        state: &E::State,
        mv: G::Move,
        depth: u32,
        window: Window,
    ) -> Score {
        let depth = depth - u32::from(Some(mv) != G::PASS);
        if G::HISTORY_ORDERING || G::HEURISTIC_PRUNING {
            let frame = &mut self.memory.stack[self.height];
            frame.played = Some(self.game.signature(mv));
            frame.quiet = (self.game.gain(mv) == Score::ZERO).then(|| mv.into());
        }
        if G::QUIESCENCE
            && (depth > 0 || self.stores_quiescence())
            && let Some(key) = self.game.key_after(mv)
        {
            self.table.prefetch(key);
        }
        let played = self.game.play(mv);
        self.height += 1;
        self.nodes += 1;
        if PV {
            self.memory.pvs[self.height].clear();
        }
        let score = match self.game.decided(self.height) {
            Some(outcome) => self.score_from_root(self.evaluator.ending(outcome)),
            None => self.search_after::<PV>(state, &played, depth, window.negated()),
        };
        self.height -= 1;
        self.game.undo(played);
        -score
    }

    /// Searches the position to which a move has just led, given the state `before` that move.
    #[inline(always)]
    pub(super) fn search_after<const PV: bool>(
        &mut self,
        before: &E::State,
        played: &G::Undo,
        depth: u32,
        window: Window,
    ) -> Score {
        if !G::QUIESCENCE && depth == 0 {
            return self.cached(
                #[inline(always)]
                || self.evaluator.score_after(before, self.game, played),
            );
        }
        if !G::QUIESCENCE && depth > frontier::DEPTH {
            self.table.prefetch(self.game.key());
        }
        let state = self.evaluator.advance(before, self.game, played);
        self.search::<PV>(&state, depth, window)
    }

    /// The static evaluation of the current position, by `evaluate` unless it is in the cache.
    #[inline(always)]
    pub(super) fn cached(&self, evaluate: impl FnOnce() -> Score) -> Score {
        if E::IS_CACHED { self.memory.evals.get(self.game.key(), evaluate) } else { evaluate() }
    }

    /// Searches the current position. Without a quiescence search, `depth` must be above 0.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Score {
        if G::QUIESCENCE {
            return self.node::<PV>(state, depth, window);
        }
        match depth {
            1 => self.frontier::<PV, 1>(state, window),
            frontier::DEPTH => self.frontier::<PV, { frontier::DEPTH }>(state, window),
            _ => self.node::<PV>(state, depth, window),
        }
    }
}
