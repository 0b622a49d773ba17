use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use kifuforge_game::{Game, perft};
use serde_json::json;

use crate::games::with_game;
use crate::options::Options;
use crate::output;

/// Count the lines of play to a depth, to test the move generator
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge perft 11")]
pub(crate) struct Perft {
    /// The depth in plies, a pass being one
    #[arg(value_parser = clap::value_parser!(u32).range(..=128))]
    depth: u32,
    /// Count from this position [default: the standard start]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
}

impl Perft {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        with_game!(options.game_from([]), K => self.count::<K>(options))
    }

    fn count<G: Game>(self, options: &Options) -> Result<()> {
        let position = self.position.map(|text| text.parse()).transpose().context("--position")?;
        let game = position.map_or_else(G::start, G::from_position);
        let started = Instant::now();
        let nodes = perft(&game, self.depth);
        let seconds = started.elapsed().as_secs_f64();
        output::result(options, &json!({ "nodes": nodes, "seconds": seconds }), nodes)
    }
}
