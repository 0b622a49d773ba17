use std::cmp::Ordering;
use std::path::PathBuf;

use clap::Args;
use kifuforge_library::text::count;
use kifuforge_library::{Solution, Solving};
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::flags::numbers::from_one;
use crate::cli::options::Options;
use crate::cli::output;

const EXAMPLES: &str = "Examples:
  kifuforge solve problems.obf
  kifuforge solve problems.obf --wld --threads 1 --json

An OBF line has 64 squares from a1 to h8, the side to move, and any known scores:
  XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOO-XXXXOO-- X; h7:+64;";

/// Find the exact score and a best move of Othello endgames
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SolveArgs {
    /// OBF files, scored positions, or `-`. Of any other record the last position is solved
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

impl SolveArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let solving = Solving::new(self.inputs)
            .wld(self.wld)
            .model(self.model)
            .no_model(self.no_model)
            .table_megabytes(self.table.into())
            .context(options.context());
        let solutions = solving.solutions()?;

        // Rows appear one by one, since the next may take hours.
        let show = |row: String| if options.json { Ok(()) } else { output::line(row) };
        show(heading())?;
        let mut results = Vec::new();
        for (number, solved) in (1..).zip(solutions) {
            let solved = solved?;
            show(row(number, &solved, self.wld))?;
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
        options.printer().print(&summary, total(nodes, seconds))
    }
}

fn heading() -> String {
    line(["#", "empties", "move", "score", "expected", "nodes", "seconds", "nodes/s"])
}

fn row(number: usize, solved: &Solution, wld: bool) -> String {
    let [nodes, seconds, speed] = effort(solved.nodes, solved.seconds);
    let row = line([
        &number.to_string(),
        &solved.empties.to_string(),
        solved.best.as_deref().unwrap_or("-"),
        &score(solved.score, wld),
        &solved.expected.map_or("-".to_owned(), |discs| score(discs, wld)),
        &nodes,
        &seconds,
        &speed,
    ]);
    if solved.contradicts_file { row + "  contradicts the file" } else { row }
}

fn total(nodes: u64, seconds: f64) -> String {
    let [nodes, seconds, speed] = effort(nodes, seconds);
    line(["all", "", "", "", "", &nodes, &seconds, &speed])
}

/// Rows are printed one by one, so the widths are fixed.
fn line([number, empties, mv, score, expected, nodes, seconds, speed]: [&str; 8]) -> String {
    format!(
        "{number:>4} {empties:>8} {mv:>5} {score:>6} {expected:>9} {nodes:>16} {seconds:>9} {speed:>13}"
    )
}

fn score(discs: i32, wld: bool) -> String {
    match (wld, discs.cmp(&0)) {
        (false, _) => format!("{discs:+}"),
        (true, Ordering::Greater) => "win".to_owned(),
        (true, Ordering::Equal) => "draw".to_owned(),
        (true, Ordering::Less) => "loss".to_owned(),
    }
}

fn effort(nodes: u64, seconds: f64) -> [String; 3] {
    let speed = (nodes as f64 / seconds.max(1e-6)) as u64;
    [count(nodes), format!("{seconds:.3}"), count(speed)]
}
