use kifuforge_othello::{Classic, Othello, Patterns, SquareValues};

use super::Kit;
use crate::players::{Baseline, Brain};

impl Kit for Othello {
    type Features = Patterns;

    const BASELINES: &'static [Baseline<Self>] = &[
        ("squares", |name| Brain::searching(name, SquareValues)),
        ("classic", |name| Brain::searching(name, Classic)),
    ];
}
