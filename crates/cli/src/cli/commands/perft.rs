use std::time::Instant;

use clap::Args;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Count the lines of play to a depth, to test the move generator
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge perft 11")]
pub(crate) struct PerftArgs {
    /// The depth in plies, a pass being one
    #[arg(value_parser = clap::value_parser!(u32).range(..=128))]
    depth: u32,
    /// Count from this position [default: the standard start]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
}

impl PerftArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let (game, started) = (options.game.unwrap_or_default(), Instant::now());
        let nodes = kifuforge_library::perft(game, self.position.as_deref(), self.depth)?;
        let seconds = started.elapsed().as_secs_f64();
        options.printer().print(&json!({ "nodes": nodes, "seconds": seconds }), nodes)
    }
}
