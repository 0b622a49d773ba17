//! Singular extensions: the table's move is searched deeper if no other comes near it.

use std::ops::ControlFlow;

use kifuforge_game::{Evaluator, Score, Tactics};

use super::pruning::{Node, margin};
use super::state::Tree;
use crate::table::Entry;
use crate::window::Window;

const MIN_DEPTH: u32 = 6;

/// The entry may be this much shallower than the node.
const SHALLOWER: u32 = 3;

/// No move is extended further from the root than this.
const MAX_HEIGHT: usize = 40;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// The plies to add to the move of the table's `entry`. It breaks with the node's score if
    /// another move fails high too, which is known as multi-cut.
    pub(super) fn singular_extension(
        &mut self,
        state: &E::State,
        entry: Option<Entry>,
        node: Node,
        window: Window,
    ) -> ControlFlow<Score, i32> {
        let is_deep = node.depth >= MIN_DEPTH && self.height < MAX_HEIGHT;
        let entry = entry.filter(|entry| is_deep && entry.depth() + SHALLOWER >= node.depth);
        let Some(entry) =
            entry.filter(|it| !it.bounds().0.is_conclusive() && self.legal_move(it).is_some())
        else {
            return ControlFlow::Continue(0);
        };
        let lower = entry.bounds().0;
        let near = Window::null(lower - margin::<G>(3 * node.depth) - Score::POINT);
        let others = Node { depth: node.depth / 2, excluded: Some(entry.best), ..node };
        let (best, score) = self.search_moves::<false>(state, self.game.key(), None, others, near);
        if best.is_none() || score <= near.alpha {
            ControlFlow::Continue(1)
        } else if score >= window.beta && !score.is_mate() {
            ControlFlow::Break(score)
        } else {
            ControlFlow::Continue(-i32::from(lower >= window.beta || node.is_cut))
        }
    }

    /// The move of `entry`, if it has one that is legal here.
    #[inline]
    pub(super) fn legal_move(&self, entry: &Entry) -> Option<G::Move> {
        G::Move::try_from(entry.best).ok().filter(|&mv| self.game.check(mv).is_ok())
    }
}
