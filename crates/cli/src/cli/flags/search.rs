//! The flags that say how our engine plays.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use kifuforge_library::{Limits, Player};

use super::numbers::{from_one, from_zero, seconds};
use super::optional::Maybe;

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchFlags {
    /// A model file, a folder that `ship` wrote, or a built-in player
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    pub(crate) model: String,
    /// Plies to look ahead [default: 10, unless there is another limit]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    nodes: Option<u64>,
    /// Time for each move
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Play perfectly when E or fewer squares are empty [default: twice the depth]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// Play the opening from this book
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// How far a book move may be below the best, in the game's unit [default: 1 in Othello]
    #[arg(long, value_name = "X", requires = "book", value_parser = from_zero)]
    book_margin: Option<f32>,
}

impl SearchFlags {
    /// The player `name` with these limits and, unless it is an outside engine, this book. It
    /// searches on one thread, and so repeatably, unless `threads` are asked for.
    pub(crate) fn player(&self, name: &str, threads: Option<u16>) -> Player {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        (limits.time, limits.solve) = (self.time, self.solve);
        limits.threads = threads.map(usize::from);
        let player = Player::named(name).limits(limits);
        let book = self.book.as_ref().filter(|_| !player.is_outside());
        player.maybe(book, Player::book).maybe(self.book_margin, Player::book_margin)
    }
}
