//! The games by name, and the way from a name to its types.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use kifuforge_dataset::Dataset;
use kifuforge_game::Game;
pub(crate) use kifuforge_games::{Kit, ModelEvaluator, ModelOf, RecipeOf};
use serde::Serialize;

use crate::error::{Error, Result};

/// A game that kifuforge knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameName {
    /// Othello, on 8 by 8 squares.
    #[default]
    Othello,
    /// Shogi.
    Shogi,
    /// Tic-tac-toe, the small example.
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
    /// Every game.
    pub const ALL: &[GameName] = &[GameName::Othello, GameName::Shogi, GameName::TicTacToe];

    /// What files and `--game` call it.
    pub fn name(self) -> &'static str {
        with_game!(self, K => K::NAME)
    }

    /// The formats in which its records can be written.
    pub fn formats(self) -> Vec<&'static str> {
        with_game!(self, K => K::formats().writable())
    }

    /// The names of its built-in recipes.
    pub fn recipes(self) -> Vec<&'static str> {
        with_game!(self, K => K::RECIPES).iter().map(|&(name, _)| name).collect()
    }

    /// The names of its built-in players besides `default` and `random`, the strongest last.
    pub fn baselines(self) -> Vec<&'static str> {
        with_game!(self, K => K::baselines().iter().map(|baseline| baseline.name).collect())
    }

    pub(crate) fn called(name: &str) -> Option<GameName> {
        GameName::find(|game| game.name() == name)
    }

    pub(crate) fn of<K: Kit>() -> GameName {
        GameName::called(K::NAME).expect("every kit has a name")
    }

    /// The first game of which `holds` is true.
    pub(crate) fn find(holds: impl Fn(GameName) -> bool) -> Option<GameName> {
        GameName::ALL.iter().copied().find(|&game| holds(game))
    }

    /// Fails unless this is the game `G`.
    pub(crate) fn require<G: Game>(self, what: impl Display) -> Result<()> {
        if self.name() == G::NAME {
            return Ok(());
        }
        Err(Error::new(format!("{what}: it is for {self}, not for {}", G::NAME)))
    }
}

/// The games that the demo of `K` learns from.
pub(crate) fn demo_games<K: Kit>() -> Result<Dataset<K>> {
    if K::DEMO_GAMES.is_empty() {
        return Err(Error::new(format!("{} has no `DEMO_GAMES` yet", K::NAME)));
    }
    Ok(Dataset::from_bytes(K::DEMO_GAMES)?)
}

impl Display for GameName {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for GameName {
    type Err = Error;

    fn from_str(name: &str) -> Result<GameName> {
        GameName::called(&name.to_lowercase()).ok_or_else(|| {
            let names = Vec::from_iter(GameName::ALL.iter().map(|game| game.name())).join(", ");
            Error::usage(format!("{name} is no game")).hint(format!("name one of {names}"))
        })
    }
}
