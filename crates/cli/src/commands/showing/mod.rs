//! Commands that write pages for a browser.

mod page;
mod report;
mod review;
mod runs;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

pub(super) use report::write_report;

#[derive(Subcommand)]
pub(crate) enum Command {
    Report(report::MakeReport),
    Review(review::ReviewGame),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Report(command) => command.run(options),
            Command::Review(command) => command.run(options),
        }
    }
}
