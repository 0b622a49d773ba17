use std::sync::Arc;

use kifuforge_endgame::Endgame;
use kifuforge_game::Solver;
use kifuforge_othello::{Classic, Othello, PatternEvaluator, Patterns, SquareValues};

use super::{Kit, SelfPlayHabits};
use crate::players::{Baseline, Brain};

impl Kit for Othello {
    type Features = Patterns;

    const RECIPES: &'static [(&'static str, &'static str)] = &[
        ("default", include_str!("../../../../recipes/othello/default.toml")),
        ("edax", include_str!("../../../../recipes/othello/edax.toml")),
        ("edge", include_str!("../../../../recipes/othello/edge.toml")),
        ("classic", include_str!("../../../../recipes/othello/classic.toml")),
        ("imitate", include_str!("../../../../recipes/othello/imitate.toml")),
    ];

    const SELF_PLAY: SelfPlayHabits = SelfPlayHabits { depth: 4, random: (2, 14), explore: 0.04 };

    const BASELINES: &'static [Baseline<Self>] = &[
        ("squares", |name| Brain::searching(name, SquareValues)),
        ("classic", |name| Brain::searching(name, Classic)),
    ];

    fn solver(
        _evaluator: Option<Arc<PatternEvaluator>>,
        _threads: usize,
    ) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(Endgame::new()))
    }
}
