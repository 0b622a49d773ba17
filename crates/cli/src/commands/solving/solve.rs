use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_endgame::Endgame;
use kifuforge_othello::Othello;
use serde_json::json;

use super::problem::{Goal, Problem};
use super::table;
use crate::exit::Usage;
use crate::games::GameName;
use crate::numbers::from_one;
use crate::options::Options;
use crate::output;
use crate::players::open_model;

const EXAMPLES: &str = "Examples:
  kifuforge solve problems.obf
  kifuforge solve problems.obf --wld --threads 1 --json

An OBF line has 64 squares from a1 to h8, the side to move, and any known scores:
  XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOO-XXXXOO-- X; h7:+64;";

/// Find the exact score and a best move of Othello endgames
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// OBF files, or `-`. Of any other record the last position is solved
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Find only who wins, which is quicker
    #[arg(long)]
    wld: bool,
    /// The model that says which moves to try first. It changes no score
    #[arg(long, value_name = "MODEL", default_value = "default")]
    model: String,
    /// Solve without a model
    #[arg(long, conflicts_with = "model")]
    no_model: bool,
    /// The most memory for the table of positions, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = from_one::<u16>)]
    table: u16,
}

impl Solve {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        if options.game_from([]) != GameName::Othello {
            bail!(Usage("solve is for Othello only\n  hint: leave out --game".to_owned()));
        }
        let problems = Problem::read_all(&self.inputs)?;
        let mut solver = self.solver(options)?;
        let goal = if self.wld { Goal::Winner } else { Goal::Score };

        // Rows appear one by one, since the next may take hours.
        let show = |row: String| if options.json { Ok(()) } else { output::line(row) };
        show(table::heading())?;
        let mut results = Vec::new();
        for (number, problem) in (1..).zip(&problems) {
            let solved = problem.solve(&mut solver, goal);
            show(table::row(number, &solved, goal))?;
            if solved.contradicts_file {
                output::warn(format_args!("{}: the solution contradicts the file", problem.place));
            }
            results.push(solved);
        }

        let nodes = results.iter().map(|solved| solved.nodes).sum();
        let seconds = results.iter().map(|solved| solved.seconds).sum();
        let contradictions = results.iter().filter(|solved| solved.contradicts_file).count();
        let summary = json!({
            "results": results,
            "nodes": nodes,
            "seconds": seconds,
            "contradictions": contradictions,
        });
        output::result(options, &summary, table::total(nodes, seconds))
    }

    fn solver(&self, options: &Options) -> Result<Endgame> {
        let solver = Endgame::new().threads(options.threads()).table_megabytes(self.table.into());
        if self.no_model {
            return Ok(solver);
        }
        Ok(solver.ordered_by(Arc::new(open_model::<Othello>(&self.model)?.evaluator())))
    }
}
