use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kifuforge_game::Evaluator;
use serde_json::json;

use crate::games::{Kit, with_game};
use crate::inputs;
use crate::options::Options;
use crate::output;
use crate::players::{game_of, open_model};

const AFTER_HELP: &str = "\
It prints CSV with a row for each position before a move, or for a lone position. Scores are whole
points for the side to move, so a reader of the model's file in another program can be held to them.

Example:
  kifuforge score my.kfm games.pgn > scores.csv";

/// Print a model's own score of each position, without any search
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ScorePositions {
    /// A model file, a folder that `ship` wrote, or `default`
    model: String,
    /// Record files, datasets, suites, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
}

impl ScorePositions {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let game = options.game_from([inputs::game_of(&self.inputs), game_of(&self.model)]);
        with_game!(game, K => self.score::<K>(options))
    }

    fn score<K: Kit>(self, options: &Options) -> Result<()> {
        let evaluator = open_model::<K>(&self.model)?.evaluator();
        let row = |game: &K| (game.position().to_string(), evaluator.evaluate(game).points());
        let games = inputs::load::<K>(&self.inputs)?;
        let mut rows = games.records().flat_map(|record| {
            let mut rows = Vec::new();
            let end = record.replay(|game, _| rows.push(row(game)));
            // A suite has positions and no moves.
            rows.extend(rows.is_empty().then(|| row(&end)));
            rows
        });
        if options.json {
            let rows =
                rows.map(|(position, points)| json!({ "position": position, "points": points }));
            return output::line(
                json!({ "scale": K::UNIT.points(), "scores": Vec::from_iter(rows) }),
            );
        }
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "position,points")?;
        rows.try_for_each(|(position, points)| writeln!(out, "{position},{points}"))?;
        Ok(out.flush()?)
    }
}
