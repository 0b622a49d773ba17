use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Report;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::flags::optional::{Maybe, given};
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Examples:
  kifuforge report my.kfm
  kifuforge report my.kfm other.kfm my-against-other.jsonl -o both.html
  kifuforge report default --games test-games/ -o default.html";

/// Show trainings, matches and what their models learned, on one page
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ReportArgs {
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

impl ReportArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let report = Report::new(self.runs)
            .maybe(given(self.games), Report::games)
            .maybe(self.output, Report::output)
            .context(options.context());
        let page = report.write()?;
        let json = json!({ "report": page.to_string_lossy() });
        options.printer().beside(&page).print(&json, format_args!("wrote {}", page.display()))
    }
}
