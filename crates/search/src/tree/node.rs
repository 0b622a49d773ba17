//! A node of the search, step by step.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use kifuforge_game::{Evaluator, Score, Tactics};

use super::pruning::{Action, Node};
use super::quiescence::MAX_HEIGHT;
use super::state::Tree;
use crate::table::Entry;
use crate::team::Task;
use crate::window::Window;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    pub(super) fn node<const PV: bool>(
        &mut self,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Score {
        // 1. Past the horizon, go on with the quiescence search.
        let is_horizon = G::QUIESCENCE && (depth == 0 || self.height >= MAX_HEIGHT);
        if G::QUIESCENCE && is_horizon && !self.stores_quiescence() {
            return self.quiescence::<PV>(state, &mut None, window);
        }

        // 2. Abort if the budget is spent.
        if self.must_abort() {
            return Score::ZERO;
        }

        // 3. Probe the transposition table.
        let key = self.game.key();
        let entry = self.table.probe(key);
        let table_move = entry.and_then(|entry| G::Move::try_from(entry.best).ok());
        if !PV && let Some(score) = entry.and_then(|e| e.cutoff(depth, self.for_table(window))) {
            if let Some(mv) =
                table_move.filter(|_| self.prunes() && depth > 0 && score >= window.beta)
            {
                self.learn_from_table(mv, depth);
            }
            return self.score_from_root(score);
        }
        let mut static_eval =
            entry.and_then(|entry| entry.static_eval()).filter(|_| self.selective);

        // 4. Near the horizon, a selective search also stores what the quiescence search finds.
        if G::QUIESCENCE && is_horizon {
            let score = self.quiescence::<PV>(state, &mut static_eval, window);
            return self.store(key, 0, window, table_move, static_eval, score);
        }

        // 5. Look for a mate in one. A node that has stored a search of its moves has none.
        let in_check = self.game.in_check();
        if !in_check
            && !entry.is_some_and(|entry| entry.is_searched())
            && let Some(score) = self.mate_in_one::<PV>()
        {
            return score;
        }

        // 6. Reverse futility pruning, null-move pruning, and ProbCut by captures.
        let mut node = Node::new(depth);
        if self.prunes() {
            let score = || self.evaluator.score(state, self.game);
            let eval = (!in_check).then(|| *static_eval.get_or_insert_with(score));
            node = self.open_node::<PV>(depth, eval);
            if !PV && let Some(score) = self.prune_node(state, entry, node, window) {
                return score;
            }
            if !PV && let Some(score) = self.probcut_by_captures(state, entry, node, window) {
                return score;
            }
        }

        // 7. ProbCut by measured margins.
        if G::PROBCUT
            && !PV
            && let Some(score) = self.probcut(state, depth, window)
        {
            return score;
        }

        // 8. Internal iterative reduction: without a move from the table, search a ply less.
        if self.prunes() && table_move.is_none() && depth >= 4 {
            node.depth -= 1;
        }

        // 9. Singular extension.
        if self.prunes() {
            let legal = entry.and_then(|entry| self.legal_move(&entry));
            node.has_table_capture = legal.is_some_and(|mv| self.game.gain(mv) > Score::ZERO);
            match self.singular_extension(state, entry, node, window) {
                ControlFlow::Break(score) => return score,
                ControlFlow::Continue(extension) => node.extension = extension,
            }
        }

        // 10. Search the moves.
        let (best, score) = self.search_moves::<PV>(state, key, table_move, node, window);
        if self.prunes() && !self.aborted {
            self.learn_from_score::<PV>(node, best, score, window);
        }
        if best.is_none() && !G::ENDS_IN_MATE {
            return score;
        }

        // 11. Store the result. The best of moves that all failed low is a worse guess than the
        // history's, but not than a shallow search's.
        let best = best.filter(|_| score > window.alpha || !G::HISTORY_ORDERING);
        self.store(key, node.depth, window, best.or(table_move), static_eval, score)
    }

    /// The move loop. It gives the best move, if there is any move, and the node's score.
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(
        &mut self,
        state: &E::State,
        key: u64,
        table_move: Option<G::Move>,
        node: Node,
        mut window: Window,
    ) -> (Option<G::Move>, Score) {
        let mut picker = self.picker(table_move);
        let (mut best, mut best_score, mut number) = (None, -Score::INFINITE, 0);
        let (team, mut deferred) = (self.team_at(node.depth), VecDeque::new());
        let task = |mv| Task::new(key, mv, node.depth);
        let is_claimed = |mv| team.is_some_and(|team| team.is_claimed(task(mv)));
        loop {
            // 1. Give up the quiet moves as soon as none of them would be searched. While all moves
            // are mated, any other may be the way out.
            let may_prune = best.is_some() && !best_score.is_mate();
            if G::HEURISTIC_PRUNING
                && may_prune
                && picker.wants_quiets
                && let Some(bound) = node.bound_on_quiets::<G>(number, window.alpha)
            {
                best_score = best_score.max(bound);
                self.skip_quiet_moves(&mut picker);
            }

            let next = self.next_move::<PV>(&mut picker, state, node.depth, window);
            let (mv, depths) = if let Some((mv, see)) = next {
                if G::HEURISTIC_PRUNING && Some(mv.into()) == node.excluded {
                    continue;
                }
                // 2. Prune, reduce or extend.
                number += 1;
                match self.action::<PV>((mv, see), number, node, window.alpha, may_prune) {
                    Action::Prune { bound } => {
                        (best_score, number) = (best_score.max(bound), number - 1);
                        continue;
                    }
                    Action::PruneQuiets { bound } => {
                        best_score = best_score.max(bound);
                        self.skip_quiet_moves(&mut picker);
                        continue;
                    }
                    // 3. Leave to the end a later move that another thread is searching.
                    Action::Search(depths) if is_claimed(mv) && best.is_some() => {
                        deferred.push_back((mv, depths));
                        self.record(&picker, mv, node.depth, false);
                        continue;
                    }
                    Action::Search(depths) => (mv, depths),
                }
            } else if let Some(put_off) = deferred.pop_front() {
                put_off
            } else {
                break;
            };

            // 4. Search the move.
            let _claim = team.map(|team| team.claim(task(mv)));
            let score = self.pvs::<PV>(state, mv, depths, window, best.is_none());
            if self.aborted {
                break;
            }

            // 5. Raise alpha, and stop at a beta cutoff.
            if score > best_score {
                (best, best_score) = (Some(mv), score);
            }
            if PV && score > window.alpha {
                window.alpha = score;
                self.update_pv(mv);
            }
            if G::HISTORY_ORDERING {
                self.record(&picker, mv, node.depth, score >= window.beta);
            }
            if score >= window.beta {
                break;
            }
        }
        self.close(picker);
        (best, if best.is_some() { best_score } else { self.score_without_moves() })
    }

    /// Stores `score` in the transposition table, and returns it.
    pub(super) fn store(
        &mut self,
        key: u64,
        depth: u32,
        window: Window,
        best: Option<G::Move>,
        static_eval: Option<Score>,
        score: Score,
    ) -> Score {
        if !self.aborted {
            let (alpha, beta) = window.bounds_of(score);
            let Window { alpha, beta } = self.for_table(Window { alpha, beta });
            let entry = Entry::new(depth, (alpha, beta), best.map(Into::into), static_eval);
            // Where depths are only nominal, a newer result is worth two plies.
            self.table.store(key, entry, if self.prunes() && depth > 0 { 2 } else { 0 });
        }
        score
    }
}
