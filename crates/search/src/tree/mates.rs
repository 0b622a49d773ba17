//! Mate distance: a mate is worth a point less for each ply from the root, so the quickest wins.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::state::Tree;
use crate::window::Window;

/// Moves a mate `plies` further away.
#[inline]
fn delayed<G: Tactics>(score: Score, plies: i32) -> Score {
    let is_mate =
        G::ENDS_IN_MATE && score.is_mate() && score.points().abs() < Score::INFINITE.points();
    if is_mate { score - Score::new(plies * score.points().signum()) } else { score }
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// A `score` that counts plies from the current position, counted from the root instead.
    #[inline]
    pub(super) fn score_from_root(&self, score: Score) -> Score {
        delayed::<G>(score, self.height as i32)
    }

    /// The inverse, for the transposition table: a position may come again at another height.
    #[inline]
    pub(super) fn for_table(&self, Window { alpha, beta }: Window) -> Window {
        let plies = -(self.height as i32);
        Window { alpha: delayed::<G>(alpha, plies), beta: delayed::<G>(beta, plies) }
    }

    /// The score of a side that is mated here.
    #[inline]
    pub(super) fn mated(&self) -> Score {
        self.score_from_root(-Score::MATE)
    }

    #[cold]
    pub(super) fn score_without_moves(&self) -> Score {
        if G::ENDS_IN_MATE {
            return self.mated();
        }
        self.evaluator.ending(self.game.outcome().unwrap_or_default())
    }

    #[inline]
    pub(super) fn mate_in_one<const PV: bool>(&mut self) -> Option<Score> {
        let mv = G::ENDS_IN_MATE.then(|| self.game.mating_move())??;
        if PV {
            self.memory.pvs[self.height + 1].clear();
            self.update_pv(mv);
        }
        Some(-self.mated() - Score::POINT)
    }
}
