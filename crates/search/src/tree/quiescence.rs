//! The quiescence search: plays captures until the static evaluation can be trusted.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::memory::Ranked;
use super::pruning::margin;
use super::state::Tree;
use crate::window::Window;

/// Extensions and captures take no line further from the root than this.
pub(super) const MAX_HEIGHT: usize = 120;

/// The most captures or check evasions that are searched, once one is known that is not mated.
const MAX_MOVES: usize = 4;

/// Mates in one are looked for in this many plies past the horizon.
const MATE_PLIES: u32 = 2;

/// From this many plies past the horizon, only recaptures are searched.
const RECAPTURE_PLIES: u32 = 4;

/// A selective search uses the transposition table up to this many plies past the horizon.
const STORED_PLIES: u32 = 1;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    #[inline(always)]
    pub(super) fn stores_quiescence(&self) -> bool {
        self.selective && self.quiescence_plies <= STORED_PLIES
    }

    /// It takes the `static_eval` if that is known, and leaves it there once it is.
    pub(super) fn quiescence<const PV: bool>(
        &mut self,
        state: &E::State,
        static_eval: &mut Option<Score>,
        mut window: Window,
    ) -> Score {
        if self.must_abort() {
            return Score::ZERO;
        }
        let (first, mut best) = (self.memory.waiting.len(), self.mated());
        let in_check = self.game.in_check() && self.height < MAX_HEIGHT;
        if in_check {
            self.rank_by_history(true);
        } else {
            // Stand pat.
            let raw = *static_eval.get_or_insert_with(|| self.evaluator.score(state, self.game));
            best = self.corrected(raw);
            if best >= window.beta || self.height >= MAX_HEIGHT {
                return best;
            }
            if self.quiescence_plies < MATE_PLIES
                && let Some(score) = self.mate_in_one::<PV>()
            {
                return score;
            }
            // Delta pruning: a capture must gain nearly enough to reach alpha.
            let least_gain = window.alpha - best - margin::<G>(200);
            self.rank_captures(least_gain, self.quiescence_plies >= RECAPTURE_PLIES);
            window.alpha = window.alpha.max(best);
        }

        let mut searched = 0;
        self.quiescence_plies += 1;
        while (searched < MAX_MOVES || best.is_mate()) && best < window.beta && !self.aborted {
            let Some(Ranked { mv, .. }) = self.memory.take_best(first) else { break };
            // Once another evasion holds, giving a piece away would only put the check off.
            if in_check && !best.is_mate() && self.game.see(mv) < Score::ZERO {
                continue;
            }
            let score = self.search_move::<PV>(state, mv, 1, window);
            (best, searched) = (best.max(score), searched + 1);
            if PV && score > window.alpha {
                window.alpha = score;
                self.update_pv(mv);
            }
        }
        self.quiescence_plies -= 1;
        self.memory.waiting.truncate(first);
        best
    }
}
