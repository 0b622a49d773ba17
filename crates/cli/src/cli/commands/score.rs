use std::io::{self, BufWriter, Write};
use std::mem::take;
use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Scoring;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
It prints CSV with a row for each position before a move, and for each lone or scored position, in
order. Scores are whole points for the side to move, so a reader of the model's file in another
program can be held to them.

Example:
  kifuforge score my.kfm games.pgn > scores.csv";

/// Print a model's own score of each position, without any search
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ScoreArgs {
    /// A model file, a folder that `ship` wrote, or `default`
    model: String,
    /// Record files, scored positions, datasets, suites, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
}

impl ScoreArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let scoring = Scoring::new(self.model, self.inputs).context(options.context());
        if options.json {
            return print_json(&scoring);
        }
        let (mut out, mut header) = (options.printer().stream("scores")?, "position,points\n");
        scoring
            .each(|position, points| writeln!(out, "{}{position},{points}", take(&mut header)))?;
        Ok(out.flush()?)
    }
}

/// Writes each score as it comes, since all of them may not fit in memory.
fn print_json(scoring: &Scoring) -> Result {
    let (mut out, mut positions) = (BufWriter::new(io::stdout().lock()), 0_u64);
    let scale = scoring.each(|position, points| {
        let before = if positions == 0 { "{\"scores\":[" } else { "," };
        positions += 1;
        write!(out, "{before}{}", json!({ "position": position.to_string(), "points": points }))
    })?;
    writeln!(out, "],\"positions\":{positions},\"scale\":{scale}}}")?;
    Ok(out.flush()?)
}
