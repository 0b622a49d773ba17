use std::sync::Arc;

use kifuforge_game::{FeatureSet, Game, Score};
use kifuforge_othello::{Layout, Move, Othello, Pattern, PatternEvaluator, Patterns};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// A position of a random game with this many empty squares, or its end if that comes sooner.
pub(crate) fn random_position(seed: u64, empties: u32) -> Othello {
    let (mut game, mut rng) = (Othello::start(), ChaCha8Rng::seed_from_u64(seed));
    while game.empties() > Some(empties) && game.outcome().is_none() {
        let choice = rng.random_range(0..game.moves().len());
        game.play(game.moves().nth(choice).expect("the choice is in range"));
    }
    game
}

/// A model whose estimates are noise, and which therefore orders moves badly.
pub(crate) fn random_model(seed: u64) -> Arc<PatternEvaluator> {
    let mut layout = Layout::default();
    layout.patterns.push(Pattern::new("corner", "a1 b1 a2 b2").expect("the squares are valid"));
    let patterns = Arc::new(Patterns::new(&layout).expect("the layout is valid"));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let weights: Vec<i16> = (0..patterns.entries()).map(|_| rng.random_range(-900..900)).collect();
    Arc::new(patterns.evaluator(Arc::new(vec![weights; Patterns::PHASES])))
}

/// `game` after `mv`, which must be legal.
pub(crate) fn after(mut game: Othello, mv: Move) -> Othello {
    assert_eq!(game.check(mv), Ok(()));
    game.play(mv);
    game
}

pub(crate) fn minimax(game: Othello) -> Score {
    let best = game.moves().map(|mv| -minimax(after(game, mv))).max();
    best.or(game.outcome()).expect("a game without moves is over")
}

/// The exact score by textbook alpha-beta, for positions that are too large for [`minimax`].
pub(crate) fn alpha_beta(game: Othello) -> Score {
    fn within(game: Othello, mut alpha: Score, beta: Score) -> Score {
        for mv in game.moves() {
            alpha = alpha.max(-within(after(game, mv), -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        game.outcome().unwrap_or(alpha)
    }
    within(game, -Score::INFINITE, Score::INFINITE)
}
