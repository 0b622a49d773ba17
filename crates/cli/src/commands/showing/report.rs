use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use kifuforge_game::Record;
use kifuforge_learn::Disagreement;
use kifuforge_report::Report;
use kifuforge_store::write_atomically;
use serde_json::json;

use super::page::check_extension;
use super::runs;
use crate::companions::FOLDER_REPORT;
use crate::games::{Kit, demo_games, with_game};
use crate::kinds::Kind;
use crate::options::Options;
use crate::{destination, inputs, output};

/// The worth of squares and pieces is averaged over about this many positions.
const SAMPLE_POSITIONS: usize = 20_000;

const AFTER_HELP: &str = "\
Examples:
  kifuforge report my.kfm
  kifuforge report my.kfm other.kfm my-against-other.jsonl -o both.html
  kifuforge report default --games test-games/ -o default.html";

/// Show trainings, matches and what their models learned, on one page
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct MakeReport {
    /// Models, folders that demo, improve or ship wrote, `default`, and the logs of matches
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,
    /// The page to write [default: a single run's own report, else report.html]
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Look at the models in these games, and find where they disagree with them [repeatable]
    #[arg(long, value_name = "INPUT")]
    games: Vec<PathBuf>,
}

impl MakeReport {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let clues = self.runs.iter().map(|path| runs::game_of(path));
        let game = options.game_from(clues.chain([inputs::game_of(&self.games)]));
        let own = match Vec::from_iter(self.runs.iter().filter(|path| !runs::is_log(path)))[..] {
            [run] => runs::own_report(run),
            _ => None,
        };
        let page = self.output.clone().or(own).unwrap_or_else(|| FOLDER_REPORT.into());
        if self.output.is_none() {
            destination::check_unnamed(&page, Kind::Report)?;
        }
        destination::check(&page, Kind::Report, &self.games)?;
        check_extension(&page)?;
        with_game!(game, K => write::<K>(&self.runs, &self.games, &page))?;
        let json = json!({ "report": page.to_string_lossy() });
        output::result(options, &json, format!("wrote {}", page.display()))
    }
}

/// Writes the report of the one `run` that a command has just finished.
pub(crate) fn write_report<K: Kit>(run: &Path, page: &Path) -> Result<()> {
    write::<K>(&[run.to_owned()], &[], page)
}

fn write<K: Kit>(runs: &[PathBuf], games: &[PathBuf], page: &Path) -> Result<()> {
    let mut report = Report::default();
    runs.iter().try_for_each(|path| runs::add::<K>(&mut report, path))?;

    let dataset = if games.is_empty() { demo_games::<K>()? } else { inputs::load(games)? };
    let stride = (dataset.positions() / SAMPLE_POSITIONS).max(1);
    let sample: Vec<Record<K>> =
        (0..dataset.len()).step_by(stride).map(|game| dataset.record(game)).collect();
    for run in report.runs.iter_mut().filter(|_| !games.is_empty()) {
        let evaluator = Arc::new(run.model.evaluator());
        run.metrics.disagreements = Disagreement::widest(&evaluator, sample.iter().cloned());
    }
    report.sample = sample;
    Ok(write_atomically(page, |out| out.write_all(report.html().as_bytes()))?)
}
