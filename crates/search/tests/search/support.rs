use std::sync::Arc;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, FeatureSet, Game, Tactics};
use kifuforge_search::{Limits, Searcher};

pub(crate) fn searcher<G: Tactics, E: Evaluator<G>>(evaluator: E) -> Searcher<G, E> {
    Searcher::new(Arc::new(evaluator))
}

/// A random game after `turns`, or before its last move if it is shorter.
pub(crate) fn random_position<G: Game>(seed: u64, turns: usize) -> G {
    let (record, mut game) = (random_game::<G>(seed), G::start());
    record.moves().take(turns.min(record.turns().len() - 1)).for_each(|mv| _ = game.play(mv));
    game
}

/// An evaluator whose weights are the prior plus noise of up to 10 points.
pub(crate) fn noisy<F: FeatureSet>(layout: &F::Layout) -> F::Evaluator {
    let features = Arc::new(F::new(layout).unwrap());
    let noise = |entry: usize| ((entry as u32).wrapping_mul(0x9e37_79b1) >> 16) % 21;
    let weight = |entry| features.prior(entry) as i16 + noise(entry) as i16 - 10;
    let weights = vec![(0..features.entries()).map(weight).collect(); F::PHASES];
    features.evaluator(Arc::new(weights))
}

pub(crate) fn full_width(depth: u32) -> Limits {
    let mut limits = Limits::depth(depth);
    limits.selective = Some(false);
    limits
}

pub(crate) fn selective(depth: u32) -> Limits {
    let mut limits = Limits::depth(depth);
    limits.selective = Some(true);
    limits
}

pub(crate) fn assert_legal<G: Game>(game: &G, line: &[G::Move]) {
    let mut game = game.clone();
    for &mv in line {
        assert_eq!(game.check(mv), Ok(()), "{mv} in {game:?}");
        game.play(mv);
    }
}
