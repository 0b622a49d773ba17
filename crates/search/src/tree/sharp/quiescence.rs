//! Plays captures until a position is quiet enough for its estimate to be trusted.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::MAX_HEIGHT;
use super::pruning::hundredths;
use crate::tree::{Tree, Window};

/// So many captures or answers to a check are tried, once one is known that is not mated.
const MOST_MOVES: usize = 4;

/// Mates in one are looked for in so many plies past the horizon.
const MATE_PLIES: u32 = 2;

/// After so many plies past the horizon, only the piece that has just moved is taken.
const FREE_PLIES: u32 = 4;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    pub(super) fn quiesce<const PV: bool>(
        &mut self,
        state: &E::State,
        mut window: Window,
    ) -> Score {
        if self.must_give_up() {
            return Score::ZERO;
        }
        let (first, mut best) = (self.memory.ranked.len(), self.mated());
        let is_in_check = self.game.in_check() && self.height < MAX_HEIGHT;
        if is_in_check {
            self.rank_candidates(true);
        } else {
            best = self.evaluator.score(state, self.game);
            if best >= window.beta || self.height >= MAX_HEIGHT {
                return best;
            }
            if self.settling < MATE_PLIES
                && let Some(score) = self.mate_in_one::<PV>()
            {
                return score;
            }
            self.rank_captures(
                window.alpha - best - hundredths::<G>(200),
                self.settling >= FREE_PLIES,
            );
            window.alpha = window.alpha.max(best);
        }

        let mut tried = 0;
        self.settling += 1;
        while (tried < MOST_MOVES || best.is_mate()) && best < window.beta && !self.gave_up {
            let Some(mv) = self.take_best(first) else { break };
            // Giving a piece away only puts a check off, once another answer holds.
            if is_in_check && !best.is_mate() && self.game.see(mv) < Score::ZERO {
                continue;
            }
            let score = self.try_move::<PV>(state, mv, 1, window);
            (best, tried) = (best.max(score), tried + 1);
            if PV && score > window.alpha {
                window.alpha = score;
                self.keep_line(mv);
            }
        }
        self.settling -= 1;
        self.memory.ranked.truncate(first);
        best
    }
}
