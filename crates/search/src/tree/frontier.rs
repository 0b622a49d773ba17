//! The last two plies of a game without a quiescence search. Nearly all nodes are here, and the
//! transposition table and re-searches cost more than they save.

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, Score, Tactics};

use super::by_history::ByHistory;
use super::state::Tree;
use crate::window::Window;

/// The greatest depth of a frontier node.
pub(super) const DEPTH: u32 = 2;

/// Whether a node of this `depth` is a frontier node.
pub(super) fn covers<G: Tactics>(depth: u32) -> bool {
    !G::QUIESCENCE && depth <= DEPTH
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// Searches to the depth `D`, with the moves ordered by the history heuristic alone.
    #[inline(always)]
    pub(super) fn frontier<const PV: bool, const D: u32>(
        &mut self,
        state: &E::State,
        mut window: Window,
    ) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let side = self.game.side();
                let mut moves = ByHistory::new(side, self.game.moves());
                let mut best = -Score::INFINITE;
                while let Some(mv) = moves.next(&self.memory.butterfly) {
                    let score = self.search_move::<PV>(state, mv, D, window);
                    let lead = match self.is_probe {
                        true => Score::new((score >= window.beta).into()),
                        false => score - window.alpha,
                    };
                    self.memory.butterfly.update::<G>(side, mv, lead);
                    best = best.max(score);
                    if PV && score > window.alpha {
                        window.alpha = score;
                        self.update_pv(mv);
                    }
                    if score >= window.beta {
                        break;
                    }
                }
                if best == -Score::INFINITE { self.score_without_moves() } else { best }
            },
        )
    }
}
