//! ProbCut: trust a shallow search when its score is far outside the window.

use kifuforge_game::{Evaluator, Margins, Score, Tactics};

use super::{Tree, Window};

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// The bound that a search of `depth` would very likely prove, if a shallow one shows it.
    #[inline(always)]
    pub(super) fn probable_cut(
        &mut self,
        state: &E::State,
        depth: u32,
        window: Window,
    ) -> Option<Score> {
        let deviation = self.margins?.deviation(self.game, depth)?;
        let margin = Score::new(deviation.points() * 12 / 10);
        let (low, high) = (window.alpha - margin, window.beta + margin);
        if low <= -Score::MAX_ESTIMATE || high >= Score::MAX_ESTIMATE {
            return None;
        }

        // The estimate tells which of the two cuts is worth a try.
        let estimate = self.evaluator.score(state, self.game);
        let shallow = Margins::shallow_depth(depth);
        if estimate >= window.beta {
            let score = self.search::<false>(state, shallow, Window::above(high - Score::POINT));
            (score >= high).then_some(window.beta)
        } else {
            let score = self.search::<false>(state, shallow, Window::above(low));
            (score <= low).then_some(window.alpha)
        }
    }
}
