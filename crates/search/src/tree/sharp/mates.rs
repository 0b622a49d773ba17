//! A mate is worth a point less for each ply from the root, so that the quickest is found.

use kifuforge_game::{Evaluator, Score, Tactics};

use crate::tree::{Tree, Window};

/// Moves a mate so many plies further away.
fn delayed(score: Score, plies: i32) -> Score {
    let is_mate = score.is_mate() && score.points().abs() < Score::INFINITE.points();
    if is_mate { score - Score::new(plies * score.points().signum()) } else { score }
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// A `score` that counts plies from the current position, counted from the root.
    #[inline]
    pub(in crate::tree) fn as_seen_from_the_root(&self, score: Score) -> Score {
        delayed(score, self.height as i32)
    }

    /// The inverse, for the table: a position may come again at another height.
    #[inline]
    pub(super) fn as_stored(&self, window: Window) -> Window {
        let [alpha, beta] =
            [window.alpha, window.beta].map(|end| delayed(end, -(self.height as i32)));
        Window { alpha, beta }
    }

    /// The score of a side that has no move.
    #[inline]
    pub(super) fn mated(&self) -> Score {
        self.as_seen_from_the_root(-Score::MATE)
    }

    #[inline]
    pub(super) fn mate_in_one<const PV: bool>(&mut self) -> Option<Score> {
        let mv = self.game.mating_move()?;
        if PV {
            self.memory.lines[self.height + 1].clear();
            self.keep_line(mv);
        }
        Some(-self.mated() - Score::POINT)
    }
}
