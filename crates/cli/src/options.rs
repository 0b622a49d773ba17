use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::Args;

use crate::games::GameName;

/// The options that every command takes.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Options {
    /// The game [default: that of the inputs or the model, else othello]
    #[arg(long, global = true, value_enum)]
    pub(crate) game: Option<GameName>,
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// The seed of all that is random
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Options {
    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// Sizes the pool on which all parallel work runs.
    pub(crate) fn start_threads(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads());
        pool.build_global().context("cannot start the threads")
    }

    /// The game to run: as given, else the first that a `clue` names, else Othello. Files for
    /// any other game are refused by name when they are loaded.
    pub(crate) fn game_from(&self, clues: impl IntoIterator<Item = Option<GameName>>) -> GameName {
        self.game.or_else(|| clues.into_iter().flatten().next()).unwrap_or_default()
    }
}
