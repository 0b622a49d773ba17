//! The flags of the commands that make games.

use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Generated, Limits, Player, Shard, Variety};

use super::numbers::{chance, from_one, least_to_most};
use super::optional::{Maybe, given};
use crate::cli::failure::Result;
use crate::cli::output::Printer;

/// Who teaches, and how far it searches.
#[derive(Args)]
#[command(next_help_heading = "The teacher")]
pub(crate) struct TeachingFlags {
    /// A model, a built-in player, or an outside engine such as nboard:COMMAND
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// Plies to look ahead [default: 4 in Othello and shogi]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    nodes: Option<u64>,
    /// Play perfectly when E or fewer squares are empty [default: twice the depth]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// Whether the search may skip hopeless lines [default: yes, but not in Othello to depth 10]
    #[arg(long, value_name = "true|false")]
    selective: Option<bool>,
    /// An outside engine's working folder
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A line to send to an outside engine after each start
    #[arg(long, value_name = "LINE")]
    option: Vec<String>,
}

impl TeachingFlags {
    pub(crate) fn player(self) -> Player {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        (limits.solve, limits.selective) = (self.solve, self.selective);
        Player::from(self.model)
            .limits(limits)
            .maybe(self.folder, Player::folder)
            .options(self.option)
    }
}

/// Which games to make, and where they go.
#[derive(Args)]
pub(crate) struct WorkFlags {
    /// The dataset to write
    #[arg(short, long, value_name = "FILE.kfd")]
    pub(crate) output: PathBuf,
    /// Make only part I of N, counted from 0, for `merge` to join
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    pub(crate) shard: Shard,
}

impl WorkFlags {
    pub(crate) fn print(&self, made: &Generated, printer: Printer) -> Result {
        let verb = if made.was_finished { "kept the finished" } else { "wrote" };
        printer.print(made, format_args!("{verb} {}: {made}", self.output.display()))
    }
}

/// How the games of self-play are kept apart.
#[derive(Args)]
pub(crate) struct VarietyFlags {
    /// Begin each game with the first 4 to 30 moves of one of these games
    #[arg(long, value_name = "INPUT")]
    openings: Vec<PathBuf>,
    /// How many random moves come first [default: 2-14 in Othello, 2-8 in shogi, 1-2 after --openings]
    #[arg(long, value_name = "LEAST-MOST", value_parser = least_to_most)]
    random: Option<(usize, usize)>,
    /// The chance that a later move is random [default: 0.04 in Othello, 0.01 in shogi]
    #[arg(long, value_name = "CHANCE", value_parser = chance)]
    explore: Option<f64>,
}

impl VarietyFlags {
    pub(crate) fn variety(self) -> Variety {
        Variety::new()
            .maybe(given(self.openings), Variety::openings)
            .maybe(self.random.map(|(least, most)| least..=most), Variety::random)
            .maybe(self.explore, Variety::explore)
    }
}
