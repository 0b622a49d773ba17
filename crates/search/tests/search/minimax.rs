//! Plain minimax, which the search must equal when it prunes nothing.

use kifuforge_game::{Evaluator, Score, Tactics};

/// The score of `mv` for its mover, in a search of `depth` plies of which it is the first.
pub(crate) fn score_of<G: Tactics>(
    game: &G,
    mv: G::Move,
    evaluator: &impl Evaluator<G>,
    depth: u32,
) -> Score {
    Minimax { evaluator, leaf: &|game| evaluator.evaluate(game) }.score_of(
        &mut game.clone(),
        mv,
        depth,
        0,
    )
}

/// The scores of all moves, the best first.
pub(crate) fn scores<G: Tactics>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    depth: u32,
) -> Vec<Score> {
    let mut scores: Vec<_> = game.moves().map(|mv| score_of(game, mv, evaluator, depth)).collect();
    scores.sort_by(|a, b| b.cmp(a));
    scores
}

pub(crate) struct Minimax<'a, G, E> {
    pub(crate) evaluator: &'a E,
    /// The score at the horizon.
    pub(crate) leaf: &'a dyn Fn(&G) -> Score,
}

impl<G: Tactics, E: Evaluator<G>> Minimax<'_, G, E> {
    pub(crate) fn score_of(&self, game: &mut G, mv: G::Move, depth: u32, height: usize) -> Score {
        let undo = game.play(mv);
        let reply = self.score(game, depth - u32::from(Some(mv) != G::PASS), height + 1);
        game.undo(undo);
        // A mate is a ply further off for the side that moves into it.
        let ply = if G::ENDS_IN_MATE && reply.is_mate() { reply.points().signum() } else { 0 };
        Score::new(ply) - reply
    }

    fn score(&self, game: &mut G, depth: u32, height: usize) -> Score {
        if let Some(outcome) = game.decided(height) {
            return self.evaluator.ending(outcome);
        }
        if depth == 0 {
            return (self.leaf)(game);
        }
        let best = game.moves().map(|mv| self.score_of(game, mv, depth, height)).max();
        best.unwrap_or_else(|| self.evaluator.ending(game.outcome().unwrap()))
    }
}
