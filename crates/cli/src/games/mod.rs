//! Where each game is put together from its parts. A new game is one module and one name here.

mod othello;
mod tictactoe;

use std::sync::Arc;

use clap::ValueEnum;
use kifuforge_game::{Diagram, FeatureSet, Solver, Tactics};

use crate::players::Baseline;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub(crate) enum GameName {
    #[default]
    Othello,
    TicTacToe,
}

/// Evaluates `$body` with the type `$kit` standing for the game that `$name` names.
macro_rules! with_game {
    ($name:expr, $kit:ident => $body:expr) => {
        match $name {
            $crate::games::GameName::Othello => {
                type $kit = kifuforge_othello::Othello;
                $body
            }
            $crate::games::GameName::TicTacToe => {
                type $kit = kifuforge_tictactoe::TicTacToe;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl GameName {
    /// The game that files call `name`.
    pub(crate) fn called(name: &str) -> Option<GameName> {
        GameName::from_str(name, false).ok()
    }
}

/// The evaluator of a game's models.
pub(crate) type ModelEvaluator<K> = <<K as Kit>::Features as FeatureSet>::Evaluator;

/// A game with all that the commands need beyond its rules.
pub(crate) trait Kit: Tactics + Diagram {
    /// What its models see.
    type Features: FeatureSet<Game = Self>;

    /// The file of the shipped model, once there is one.
    const DEFAULT_MODEL: Option<&'static [u8]> = None;

    /// The openings that matches use by default, as the text of a record file.
    const OPENINGS: Option<&'static str> = None;

    /// The built-in players besides `random`, by name.
    const BASELINES: &'static [Baseline<Self>];

    /// Its exact solver, if it has one. A model's evaluator makes a solver faster.
    fn solver(
        _evaluator: Option<Arc<ModelEvaluator<Self>>>,
        _threads: usize,
    ) -> Option<Box<dyn Solver<Self>>> {
        None
    }
}
