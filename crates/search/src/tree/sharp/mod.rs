//! The search of games with captures and checks, which have far more moves than are worth a look.

mod glance;
mod mates;
mod moves;
mod pruning;
mod quiescence;
mod successes;

use kifuforge_game::{Evaluator, Score, Tactics};

use super::{Tree, Window};
use moves::Candidate;
use pruning::Prospect;
pub(super) use successes::Successes;

/// Extensions and captures take no line further than this.
const MAX_HEIGHT: usize = 120;

/// Stored where no move is known. Like a collision, it can at worst spoil the order of moves.
const NO_MOVE: u16 = u16::MAX;

/// What all moves of a node have in common.
#[derive(Clone, Copy)]
struct Node {
    depth: u32,
    /// Absent in check, where the position's estimate means little.
    estimate: Option<Score>,
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    pub(super) fn sharp<const PV: bool>(
        &mut self,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Score {
        // 1. Within a run of captures, only let the position settle.
        let is_horizon = depth == 0 || self.height >= MAX_HEIGHT;
        if is_horizon && (self.settling > 0 || !self.prunes) {
            return self.quiesce::<PV>(state, window);
        }
        if self.must_give_up() {
            return Score::ZERO;
        }

        // 2. An earlier visit may have settled this position, and a mate in one does.
        let (key, stored) = (self.game.key(), self.as_stored(window));
        let entry = self.memory.table.get(key);
        if !PV
            && let Some(score) = entry.and_then(|e| e.settles(depth + 1, stored.alpha, stored.beta))
        {
            return self.as_seen_from_the_root(score);
        }
        let known = entry.and_then(|entry| G::Move::try_from(entry.best).ok());
        if is_horizon {
            let score = self.quiesce::<PV>(state, window);
            return self.remember(0, window, known, score);
        }
        let estimate = (!self.game.in_check()).then(|| self.evaluator.score(state, self.game));
        if estimate.is_some()
            && let Some(score) = self.mate_in_one::<PV>()
        {
            return score;
        }

        // 3. A side that is far ahead even without moving needs no search.
        let mut node = Node { depth, estimate };
        if !PV
            && self.prunes
            && let Some(score) = self.cut_without_moving(state, node, window)
        {
            return score;
        }

        // 4. Try the moves. A position that nobody knows is not worth its full depth yet.
        node.depth -= u32::from(self.prunes && known.is_none() && depth >= 4);
        let (best, score) = self.try_candidates::<PV>(state, known, node, window);

        // 5. Remember the result. Where all moves failed, the best of them is no better a guess.
        self.remember(node.depth, window, best.filter(|_| score > window.alpha).or(known), score)
    }

    /// Depths are stored one higher, as the table has no depth 0.
    fn remember(
        &mut self,
        depth: u32,
        window: Window,
        best: Option<G::Move>,
        score: Score,
    ) -> Score {
        if !self.gave_up {
            let (alpha, beta) = window.bounds_of(score);
            let Window { alpha, beta } = self.as_stored(Window { alpha, beta });
            let best = best.map_or(NO_MOVE, Into::into);
            self.memory.table.put(self.game.key(), depth + 1, (alpha, beta), best);
        }
        score
    }

    fn try_candidates<const PV: bool>(
        &mut self,
        state: &E::State,
        known: Option<G::Move>,
        node: Node,
        mut window: Window,
    ) -> (Option<G::Move>, Score) {
        let mut queue = self.queue(known);
        let (mut best, mut best_score, mut place) = (None, self.mated(), 0);
        while let Some(candidate) = self.next_candidate(&mut queue) {
            let mv = candidate.mv;
            place += 1;
            // While every move so far is mated, any other may be the way out.
            let may_prune = self.prunes && best.is_some() && !best_score.is_mate();
            let depths = match self.prospect::<PV>(candidate, place, node, window.alpha, may_prune)
            {
                Prospect::Worth(depths) => depths,
                Prospect::Hopeless(most) => {
                    best_score = best_score.max(most.unwrap_or(best_score));
                    place -= 1;
                    continue;
                }
                Prospect::NoQuietMoveIsWorthIt(most) => {
                    best_score = best_score.max(most.unwrap_or(best_score));
                    self.drop_quiet_moves(&mut queue);
                    continue;
                }
            };
            let score = self.try_in_steps::<PV>(state, mv, depths, window, best.is_none());
            if self.gave_up {
                break;
            }
            if best.is_none() || score > best_score {
                (best, best_score) = (Some(mv), score);
            }
            if PV && score > window.alpha {
                window.alpha = score;
                self.keep_line(mv);
            }
            if score >= window.beta {
                self.note_refutation(mv, queue.failures, node.depth);
                break;
            }
            self.memory.failures.push(mv);
        }
        self.close(queue);
        (best, best_score)
    }

    /// Searches `mv` to the `full` depth only if it looks good at the `reduced` one.
    fn try_in_steps<const PV: bool>(
        &mut self,
        state: &E::State,
        mv: G::Move,
        [reduced, full]: [u32; 2],
        window: Window,
        is_first: bool,
    ) -> Score {
        if reduced < full && !is_first {
            let bound = self.try_move::<false>(state, mv, reduced, Window::above(window.alpha));
            if bound <= window.alpha || self.gave_up {
                return bound;
            }
        }
        self.scout::<PV>(state, mv, full, window, is_first)
    }

    /// The score of the root's move in this `place`, counted from 1.
    pub(crate) fn try_at_root(
        &mut self,
        state: &E::State,
        (mv, place): (G::Move, u32),
        depth: u32,
        window: Window,
        is_first: bool,
    ) -> Score {
        let node = Node { depth, estimate: None };
        let candidate = Candidate { mv, exchange: self.game.see(mv) };
        let depths = match self.prospect::<true>(candidate, place, node, window.alpha, false) {
            Prospect::Worth(depths) => depths,
            _ => [depth; 2],
        };
        self.try_in_steps::<true>(state, mv, depths, window, is_first)
    }
}
