//! The last plies of the search, where nearly all nodes are and bookkeeping does not pay.

use kifuforge_game::cpu::accelerated;
use kifuforge_game::{Evaluator, Score, Tactics};

use super::ordering::Ranked;
use super::{Tree, Window};

/// Up to this depth a node uses no table, and orders its moves by their history alone.
pub(super) const DEPTH: u32 = 2;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// Plain alpha-beta to the depth `D`.
    #[inline(always)]
    pub(super) fn frontier<const PV: bool, const D: u32>(
        &mut self,
        state: &E::State,
        mut window: Window,
    ) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let (side, first) = (self.game.side(), self.memory.ranked.len());
                let history = &self.memory.history;
                let ranked = self.game.moves().map(|mv| Ranked::new(mv, history.of(side, mv)));
                self.memory.ranked.extend(ranked);

                let mut best = -Score::INFINITE;
                while let Some(mv) = self.take_best(first) {
                    let score = self.try_move::<PV>(state, mv, D, window);
                    self.memory.history.note(side, mv, score >= window.beta);
                    best = best.max(score);
                    if PV && score > window.alpha {
                        window.alpha = score;
                        self.keep_line(mv);
                    }
                    if score >= window.beta {
                        break;
                    }
                }
                self.memory.ranked.truncate(first);
                if best == -Score::INFINITE { self.ending() } else { best }
            },
        )
    }
}
