use clap::Args;
use kifuforge_library::Limits;

use super::numbers::{FromOne, Seconds, Threads, TimeControl};
use super::per_player::{PerPlayer, check_letters, value_for};
use crate::cli::failure::{Failure, Result};

/// How far the players search.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Plies to look ahead
    #[arg(long, value_name = "N")]
    depth: Vec<PerPlayer<FromOne<u32>>>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N")]
    nodes: Vec<PerPlayer<FromOne<u64>>>,
    /// Time for each move
    #[arg(long, value_name = "SECONDS")]
    time: Vec<PerPlayer<Seconds>>,
    /// Time for each game, as in 60, 10+0.1 (increment) or 0/1 (byoyomi)
    #[arg(long, value_name = "SECONDS")]
    clock: Vec<PerPlayer<TimeControl>>,
    /// Play perfectly when E or fewer squares are empty [default: twice the depth; 0 in eval]
    #[arg(long, value_name = "E")]
    solve: Vec<PerPlayer<u32>>,
    /// Whether the search may skip hopeless lines [default: yes, but not in Othello to depth 10]
    #[arg(long, value_name = "true|false")]
    selective: Vec<PerPlayer<bool>>,
    /// Threads for each search, out of those of --threads [default: 1]
    #[arg(long, value_name = "N")]
    search_threads: Vec<PerPlayer<Threads>>,
}

impl LimitFlags {
    /// The limits of each player.
    pub(crate) fn limits(&self, players: usize) -> Result<Vec<Limits>> {
        check_letters(&self.depth, players)?;
        check_letters(&self.nodes, players)?;
        check_letters(&self.time, players)?;
        check_letters(&self.clock, players)?;
        check_letters(&self.solve, players)?;
        check_letters(&self.selective, players)?;
        check_letters(&self.search_threads, players)?;
        Ok((0..players).map(|player| self.limits_of(player)).collect())
    }

    /// The limits of a contest in which no player may have its own.
    pub(crate) fn same_for_all(&self) -> Result<Limits> {
        let mut limits = self.limits(2)?;
        if limits[0] != limits[1] {
            return Err(Failure::usage("a fair test gives all models the same limits"));
        }
        Ok(limits.remove(0))
    }

    fn limits_of(&self, player: usize) -> Limits {
        let mut limits = Limits::default();
        limits.depth = value_for(&self.depth, player).map(|FromOne(depth)| depth);
        limits.nodes = value_for(&self.nodes, player).map(|FromOne(nodes)| nodes);
        limits.time = value_for(&self.time, player).map(|Seconds(time)| time);
        limits.clock = value_for(&self.clock, player).map(|TimeControl(clock)| clock);
        limits.solve = value_for(&self.solve, player);
        limits.selective = value_for(&self.selective, player);
        limits.threads = value_for(&self.search_threads, player).map(|Threads(threads)| threads);
        limits
    }
}
