//! Which move to try next. Alpha-beta is fast only when the best move comes first.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::{Tree, Window};

/// A move that waits to be tried. The highest rank goes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked<M> {
    pub(super) mv: M,
    pub(super) rank: i32,
}

impl<M> Ranked<M> {
    #[inline(always)]
    pub(super) fn new(mv: M, rank: i32) -> Self {
        Ranked { mv, rank }
    }
}

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// Lines up all moves but the `known` one, each ranked by a shallow search and by how little
    /// mobility it leaves. A move that leaves few replies is cheap to prove good.
    #[inline(always)]
    pub(super) fn rank_moves<const PV: bool>(
        &mut self,
        state: &E::State,
        known: Option<G::Move>,
        depth: u32,
        window: Window,
    ) {
        let shallow = (depth + u32::from(PV)) / 3;
        // Scores far from the window need not be told apart.
        let slack = Score::new(8 * G::UNIT.points());
        let near = Window {
            alpha: (window.alpha - slack).max(-Score::INFINITE),
            beta: (window.beta + slack).min(Score::INFINITE),
        };
        for mv in self.game.moves().filter(|&mv| Some(mv) != known) {
            let score = if shallow == 1 {
                self.try_move::<false>(state, mv, 1, near)
            } else {
                self.try_move::<true>(state, mv, shallow, near)
            };
            let played = self.game.play(mv);
            let mobility = self.game.mobility();
            self.game.undo(played);
            let rank = (score - mobility).points();
            self.memory.ranked.push(Ranked::new(mv, rank));
        }
    }

    /// Takes the highest ranked move of the node whose moves begin at `first`.
    #[inline(always)]
    pub(super) fn take_best(&mut self, first: usize) -> Option<G::Move> {
        self.take_highest(first).map(|ranked| ranked.mv)
    }

    #[inline(always)]
    pub(super) fn take_highest(&mut self, first: usize) -> Option<Ranked<G::Move>> {
        // With the place in the low bits of the rank, the maximum needs no branch.
        const PLACE_BITS: u32 = 10;
        let waiting = self.memory.ranked[first..].iter().enumerate();
        let top = waiting.map(|(place, ranked)| ranked.rank << PLACE_BITS | place as i32).max()?;
        let place = top as usize % (1 << PLACE_BITS);
        Some(self.memory.ranked.swap_remove(first + place))
    }
}
