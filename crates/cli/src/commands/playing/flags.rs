//! The flags that say how our engine plays.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use kifuforge_game::{Game, Score};
use kifuforge_search::{Book, BookEngine, Limits, game_of_book};

use crate::games::GameName;
use crate::numbers::{from_one, from_zero, seconds};
use crate::players::game_of;

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchFlags {
    /// A model file, a folder that `ship` wrote, or a built-in player
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    pub(super) model: String,
    /// Plies to look ahead [default: 10, unless there is another limit]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    nodes: Option<u64>,
    /// Time for each move
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Play perfectly from so many empty squares [default: twice the depth]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// Play the opening from this book
    #[arg(long, value_name = "FILE")]
    pub(super) book: Option<PathBuf>,
    /// How far a book move may be below the best, in the game's unit [default: 1 in Othello]
    #[arg(long, value_name = "X", requires = "book", value_parser = from_zero)]
    book_margin: Option<f32>,
}

impl SearchFlags {
    /// The games that the model and the book are for.
    pub(super) fn clues(&self) -> [Option<GameName>; 2] {
        [game_of(&self.model), self.book.as_deref().and_then(game_of_book_file)]
    }

    pub(super) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        (limits.time, limits.solve) = (self.time, self.solve);
        limits
    }

    /// The book, which is empty unless one is named, and its margin.
    pub(super) fn open_book<G: Game>(&self) -> Result<(Arc<Book<G>>, Score)> {
        let book = self.book.as_deref().map(Book::load).transpose()?.unwrap_or_default();
        let margin = self.book_margin.map(|margin| G::UNIT.score(margin));
        Ok((Arc::new(book), margin.unwrap_or(BookEngine::<G>::DEFAULT_MARGIN)))
    }
}

/// The game of the book in `file`, if that is a sound one.
pub(super) fn game_of_book_file(file: &Path) -> Option<GameName> {
    let bytes = std::fs::read(Some(file).filter(|file| file.is_file())?).ok()?;
    GameName::called(&game_of_book(&bytes).ok()?)
}
