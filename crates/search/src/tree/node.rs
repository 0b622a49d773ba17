//! An inner node of the search.

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, Score, Tactics};

use super::{Tree, Window};

/// The best move of a node so far.
struct Best<M> {
    mv: Option<M>,
    score: Score,
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    pub(super) fn node<const PV: bool>(
        &mut self,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                // 1. Mind the budget.
                if self.must_give_up() {
                    return Score::ZERO;
                }

                // 2. An earlier visit may have settled this position.
                let key = self.game.key();
                let entry = self.memory.table.get(key);
                if !PV
                    && let Some(score) =
                        entry.and_then(|e| e.settles(depth, window.alpha, window.beta))
                {
                    return score;
                }

                // 3. A shallow search may show that a deep one would be wasted.
                if !PV && let Some(score) = self.probable_cut(state, depth, window) {
                    return score;
                }

                // 4. Try the move that was best before, and then the others by their promise.
                let known = entry.and_then(|entry| G::Move::try_from(entry.best).ok());
                let known = known.filter(|&mv| self.game.check(mv).is_ok());
                let best = self.try_moves::<PV>(state, known, depth, window);
                let Some(mv) = best.mv else { return self.ending() };

                // 5. Remember the result.
                if !self.gave_up {
                    self.memory.table.put(key, depth, window.bounds_of(best.score), mv.into());
                }
                best.score
            },
        )
    }

    #[inline(always)]
    fn try_moves<const PV: bool>(
        &mut self,
        state: &E::State,
        known: Option<G::Move>,
        depth: u32,
        mut window: Window,
    ) -> Best<G::Move> {
        let first = self.memory.ranked.len();
        let mut best = Best { mv: None, score: -Score::INFINITE };
        let mut is_ranked = false;
        while best.score < window.beta && !self.gave_up {
            // Ranking is costly, and the known move often makes it needless.
            let mut next = known.filter(|_| best.mv.is_none());
            if next.is_none() {
                if !std::mem::replace(&mut is_ranked, true) {
                    self.rank_moves::<PV>(state, known, depth, window);
                }
                next = self.take_best(first);
            }
            let Some(mv) = next else { break };
            let score = self.scout::<PV>(state, mv, depth, window, best.mv.is_none());
            if score > best.score {
                best = Best { mv: Some(mv), score };
            }
            if PV && score > window.alpha {
                window.alpha = score;
                self.keep_line(mv);
            }
        }
        self.memory.ranked.truncate(first);
        best
    }

    /// Gives the wide window only to the first move, and to any other that proves better.
    #[inline(always)]
    pub(crate) fn scout<const PV: bool>(
        &mut self,
        state: &E::State,
        mv: G::Move,
        depth: u32,
        window: Window,
        is_first: bool,
    ) -> Score {
        if !PV || !is_first {
            let bound = self.try_move::<false>(state, mv, depth, Window::above(window.alpha));
            if !PV || bound <= window.alpha || self.gave_up {
                return bound;
            }
        }
        self.try_move::<true>(state, mv, depth, window)
    }
}
