use std::io::Write;
use std::mem::take;
use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Scoring;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
It prints CSV with a row for each position before a move, or for a lone position. Scores are whole
points for the side to move, so a reader of the model's file in another program can be held to them.

Example:
  kifuforge score my.kfm games.pgn > scores.csv";

/// Print a model's own score of each position, without any search
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ScoreArgs {
    /// A model file, a folder that `ship` wrote, or `default`
    model: String,
    /// Record files, datasets, suites, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
}

impl ScoreArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let scoring = Scoring::new(self.model, self.inputs).context(options.context());
        if options.json {
            let mut scores = Vec::new();
            let scale = scoring.each(|position, points| {
                scores.push(json!({ "position": position.to_string(), "points": points }));
                Ok(())
            })?;
            return options.printer().print(&json!({ "scale": scale, "scores": scores }), "");
        }
        let (mut out, mut header) = (options.printer().stream("scores")?, "position,points\n");
        scoring
            .each(|position, points| writeln!(out, "{}{position},{points}", take(&mut header)))?;
        Ok(out.flush()?)
    }
}
