use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kifuforge_arena::MatchLog;
use serde_json::json;

use crate::destination;
use crate::games::with_game;
use crate::inputs;
use crate::kinds::Kind;
use crate::options::Options;
use crate::output::{self, counted};

/// Join the shards of a `selfplay`, `label` or `match` into what one whole run gives
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge merge part-0.kfd part-1.kfd -o own.kfd")]
pub(crate) struct Merge {
    /// The datasets or match logs of all shards, in any order
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    /// The dataset or match log to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Merge {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let are_logs = Kind::by_magic(&self.shards[0]) == Some(Kind::MatchLog);
        destination::check(
            &self.output,
            if are_logs { Kind::MatchLog } else { Kind::Dataset },
            &self.shards,
        )?;
        let (json, content) = if are_logs {
            let log = MatchLog::merge(&self.shards)?;
            log.save(&self.output)?;
            let games = log.games();
            (json!({ "games": games }), counted(games, "game"))
        } else {
            with_game!(options.game_from([inputs::game_of(&self.shards)]), K => {
                let dataset = kifuforge_learn::merge::<K>(&self.shards)?;
                dataset.save(&self.output)?;
                let (games, positions) = (dataset.len(), dataset.positions());
                let content = format!("{}, {}", counted(games, "game"), counted(positions, "position"));
                (json!({ "games": games, "positions": positions }), content)
            })
        };
        output::result(options, &json, format!("wrote {}: {content}", self.output.display()))
    }
}
