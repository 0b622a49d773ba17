//! ProbCut: trust a shallow search when its score is far outside the window.

use kifuforge_game::{Evaluator, Margins, Score, Tactics};

use super::state::Tree;
use crate::window::Window;

/// Below this depth there is no shallower search that ends with the same side to move.
const MIN_DEPTH: u32 = 3;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// The bound that a search of `depth` would very likely prove, if a shallow one shows it.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Option<Score> {
        let deviation = self.margins.filter(|_| depth >= MIN_DEPTH)?.deviation(self.game, depth)?;
        let margin = Score::new(deviation.points() * 12 / 10);
        let (low, high) = (window.alpha - margin, window.beta + margin);
        if low <= -Score::MAX_ESTIMATE || high >= Score::MAX_ESTIMATE {
            return None;
        }

        // The static evaluation tells which of the two cuts is worth a try.
        let fails_high = self.cached(|| self.evaluator.score(state, self.game)) >= window.beta;
        let (alpha, bound) =
            if fails_high { (high - Score::POINT, window.beta) } else { (low, window.alpha) };
        let score = self.search::<false>(state, Margins::shallow_depth(depth), Window::null(alpha));
        ((score > alpha) == fails_high || self.aborted).then_some(bound)
    }
}
