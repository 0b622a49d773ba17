//! What a move is worth at a glance: its estimate, less what it leaves to be taken.

use kifuforge_game::{Evaluator, Score, Tactics};

use super::pruning::hundredths;
use crate::tree::Tree;

impl<G: Tactics, E: Evaluator<G>> Tree<'_, G, E> {
    /// Sorts the moves of the root by their estimates, less what they leave to be taken.
    pub(crate) fn sort_root(&mut self, state: &E::State, moves: &mut [G::Move]) {
        moves.sort_by_cached_key(|&mv| self.at_risk(mv) - self.unanswered(state, mv));
    }

    /// Whether `mv` leaves so much to be taken that it would not reach `alpha`.
    pub(crate) fn is_blunder(&mut self, state: &E::State, mv: G::Move, alpha: Score) -> bool {
        let loss = self.at_risk(mv) - hundredths::<G>(100);
        loss > Score::ZERO && self.unanswered(state, mv) - loss <= alpha
    }

    /// The material that the opponent wins on the square that `mv` goes to.
    fn at_risk(&self, mv: G::Move) -> Score {
        self.game.gain(mv) - self.game.see(mv)
    }

    /// The estimate after `mv`, for its mover.
    fn unanswered(&mut self, state: &E::State, mv: G::Move) -> Score {
        let played = self.game.play(mv);
        let score = self.evaluator.score_after(state, self.game, &played);
        self.game.undo(played);
        self.nodes += 1;
        -score
    }
}
