//! What the page may ask. It names players and collections by number, and never a file or a command.

use kifuforge_report::parts::Arrangement;
use serde::Deserialize;

use super::sheet::{Line, Sheet};

#[derive(Deserialize)]
pub(super) struct Request {
    /// The name of the game that it is about.
    pub(super) game: String,
    pub(super) call: Subject,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Subject {
    /// The games, players, collections and runs that there are.
    About {},
    /// The curves of the runs.
    Watch {},
    /// The games of the upload, which may be of another game. Several become a collection.
    Read { name: String },
    #[serde(untagged)]
    Game(Box<Ask>),
}

/// A call about one game.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ask {
    /// The position after the first `at` moves, and the names of all.
    Show { line: Line, at: usize, turned: bool },
    /// Pieces that are being set up.
    Arrange { pieces: Arrangement },
    /// A balanced opening. All `luck` is drawn by the page, from 0 to 1.
    Opening { luck: f64 },
    /// An opponent's move.
    Move { line: Line, player: usize, level: usize, luck: f64 },
    /// The best move soon, or else ever deeper scores of all moves as news.
    Analyse { line: Line, player: usize, hint: bool },
    /// The positions of a line in which two players prefer different moves.
    Compare { line: Line, players: [usize; 2] },
    /// The moves of the book and of the collections.
    Explore { line: Line },
    /// Some of the games that a search finds.
    Games { search: Search, skip: usize },
    /// One game, by its number from 0.
    Game { collection: usize, number: usize },
    /// A game as a file.
    Save { sheet: Sheet, format: String },
    /// The page of a game.
    Review { sheet: Sheet, player: usize },
    /// The page of one name, in the latest `games` that a search finds.
    Study { search: Search, name: String, games: usize, player: usize },
}

/// Which games of a collection are meant.
#[derive(Deserialize)]
pub(super) struct Search {
    pub(super) collection: usize,
    /// Each must be in a name, the event, the date or the opening.
    pub(super) words: String,
    /// A line whose last position they must have.
    pub(super) through: Option<Line>,
}
