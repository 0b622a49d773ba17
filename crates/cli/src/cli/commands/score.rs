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
    /// Add the columns game and ply: where each position is from
    #[arg(long)]
    numbered: bool,
}

impl ScoreArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let scoring = Scoring::new(self.model, self.inputs).context(options.context());
        if options.json {
            return print_json(&scoring, self.numbered);
        }
        let mut header =
            if self.numbered { "position,points,game,ply\n" } else { "position,points\n" };
        let mut out = options.printer().stream("scores")?;
        scoring.each_numbered(&mut |position, points, game, ply| {
            write!(out, "{}{position},{points}", take(&mut header))?;
            if self.numbered {
                write!(
                    out,
                    ",{},{ply}",
                    game.map(|game| (game + 1).to_string()).unwrap_or_default()
                )?;
            }
            writeln!(out)
        })?;
        Ok(out.flush()?)
    }
}

/// Writes each score as it comes, since all of them may not fit in memory.
fn print_json(scoring: &Scoring, numbered: bool) -> Result {
    let (mut out, mut positions) = (BufWriter::new(io::stdout().lock()), 0_u64);
    let scale = scoring.each_numbered(&mut |position, points, game, ply| {
        let before = if positions == 0 { "{\"scores\":[" } else { "," };
        positions += 1;
        let mut row = json!({ "position": position.to_string(), "points": points });
        if numbered {
            (row["game"], row["ply"]) = (json!(game.map(|game| game + 1)), json!(ply));
        }
        write!(out, "{before}{row}")
    })?;
    writeln!(out, "],\"positions\":{positions},\"scale\":{scale}}}")?;
    Ok(out.flush()?)
}
