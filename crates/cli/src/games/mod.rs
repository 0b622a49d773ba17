//! Where each game is put together from its parts. A new game is one module and one name here.

mod othello;
mod shogi;
mod tictactoe;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use kifuforge_dataset::Dataset;
use kifuforge_game::{Diagram, FeatureSet, Game, Insight, Solver, Tactics};
use kifuforge_records::Formats;

use crate::outside::Connector;
use crate::players::Baseline;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub(crate) enum GameName {
    #[default]
    Othello,
    Shogi,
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
            $crate::games::GameName::Shogi => {
                type $kit = kifuforge_shogi::Shogi;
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

    pub(crate) fn name(self) -> &'static str {
        with_game!(self, K => K::NAME)
    }
}

/// A model for a game.
pub(crate) type ModelOf<K> = kifuforge_model::Model<<K as Kit>::Features>;

/// The evaluator of a game's models.
pub(crate) type ModelEvaluator<K> = <<K as Kit>::Features as FeatureSet>::Evaluator;

/// The file of each game's shipped model.
const CHAMPIONS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/champions.rs"));

/// The file of the shipped model of `K`, if it has one.
pub(crate) fn default_model<K: Kit>() -> Option<&'static [u8]> {
    CHAMPIONS.iter().find(|(game, _)| *game == K::NAME).map(|(_, file)| *file)
}

/// The games that the demo of `K` learns from.
pub(crate) fn demo_games<K: Kit>() -> Result<Dataset<K>> {
    ensure!(!K::DEMO_GAMES.is_empty(), "{} has no `DEMO_GAMES` yet", K::NAME);
    Dataset::from_bytes(K::DEMO_GAMES).context("the embedded games")
}

/// Settings of self-play that suit a game.
pub(crate) struct SelfPlayHabits {
    pub(crate) depth: u32,
    /// The depth in `improve`, where many games teach more than good ones.
    pub(crate) quick_depth: u32,
    /// The depth at which `improve` measures a generation: too shallow to see the end.
    pub(crate) match_depth: u32,
    /// The least and the most random moves at the start.
    pub(crate) random: (usize, usize),
    /// The chance that a later move is random.
    pub(crate) explore: f64,
}

/// What counts as much and as little in a game, in its unit.
pub(crate) struct Judging {
    /// The depth of a review.
    pub(crate) depth: u32,
    /// An opening is balanced if its score is within this of 0.
    pub(crate) even: f32,
    /// A move that loses so much is a mistake.
    pub(crate) mistake: f32,
    /// A lead beyond this is no surer to win.
    pub(crate) decisive: f32,
}

/// A game with all that the commands need beyond its rules.
pub(crate) trait Kit: Tactics + Diagram {
    /// What its models see.
    type Features: Insight<Game = Self>;

    /// The built-in recipes by name, `default` first. Each may extend an earlier one.
    const RECIPES: &'static [(&'static str, &'static str)];

    /// The dataset of the demo: games that this engine played.
    const DEMO_GAMES: &'static [u8];

    /// The games and the depth of the short match that follows a training.
    const TRIAL: (u64, u32) = (200, 4);

    /// How its positions are judged unless the user says otherwise.
    const JUDGING: Judging;

    /// What `selfplay` does unless it is told otherwise.
    const SELF_PLAY: SelfPlayHabits;

    /// The openings that matches use by default, as the text of a record file.
    const OPENINGS: Option<&'static str> = None;

    /// The built-in players besides `random`, by name, the strongest last.
    const BASELINES: &'static [Baseline<Self>];

    /// The protocols by which outside engines can play it.
    const PROTOCOLS: &'static [Connector<Self>] = &[];

    /// The formats of its records.
    fn formats() -> Formats<Self> {
        Formats::plain()
    }

    /// Its exact solver, if it has one. A model's evaluator makes a solver faster.
    fn solver(
        _evaluator: Option<Arc<ModelEvaluator<Self>>>,
        _threads: usize,
    ) -> Option<Box<dyn Solver<Self>>> {
        None
    }
}
