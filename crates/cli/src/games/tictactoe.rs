use kifuforge_game::Indifferent;
use kifuforge_tictactoe::{Patterns, TicTacToe};

use super::Kit;
use crate::players::{Baseline, Brain};

impl Kit for TicTacToe {
    type Features = Patterns;

    const BASELINES: &'static [Baseline<Self>] =
        &[("minimax", |name| Brain::searching(name, Indifferent))];
}
