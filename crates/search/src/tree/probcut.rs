//! ProbCut: trust a shallow search when its score is far outside the window.

use kifuforge_game::{Evaluator, Margins, Score, Tactics};

use super::pruning::{Node, margin};
use super::state::Tree;
use crate::table::Entry;
use crate::window::Window;

/// Below this depth there is no shallower search that ends with the same side to move.
const MIN_DEPTH: u32 = 3;

/// The same for captures, which are searched this many plies less deep.
const MIN_CAPTURE_DEPTH: u32 = 5;
const REDUCTION: u32 = 3;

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

    /// A score above the window, if a capture is far above it in a shallow search. It needs no
    /// measured margins.
    pub(super) fn probcut_by_captures(
        &mut self,
        state: &E::State,
        entry: Option<Entry>,
        node: Node,
        window: Window,
    ) -> Option<Score> {
        let (surplus, depth) = (margin::<G>(250), node.depth.saturating_sub(REDUCTION));
        let (high, eval) = (window.beta + surplus, node.static_eval?);
        let is_refuted =
            entry.is_some_and(|entry| entry.depth() >= depth && entry.bounds().1 < high);
        if node.depth < MIN_CAPTURE_DEPTH
            || high >= Score::MAX_ESTIMATE
            || window.beta.is_mate()
            || is_refuted
        {
            return None;
        }
        let (first, null) = (self.memory.waiting.len(), Window::null(high - Score::POINT));
        self.rank_captures(Score::ZERO, false);
        while let Some(capture) = self.memory.take_best(first) {
            self.expect_cut(!node.is_cut);
            // The quiescence search refutes most of them.
            if eval + Score::new(capture.see.into()) >= high
                && self.search_move::<false>(state, capture.mv, 1, null) >= high
                && let score = self.search_move::<false>(state, capture.mv, depth, null)
                && score >= high
            {
                self.memory.waiting.truncate(first);
                let static_eval = entry.and_then(|entry| entry.static_eval());
                self.store(self.game.key(), depth, null, Some(capture.mv), static_eval, score);
                return Some(if score.is_mate() { score } else { score - surplus });
            }
        }
        None
    }
}
