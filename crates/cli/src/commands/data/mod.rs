//! Commands that read records: into a dataset, into another format, or to describe them.

mod convert;
mod ingest;
mod inspect;
mod overview;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Ingest(Box<ingest::Ingest>),
    Convert(convert::Convert),
    Inspect(inspect::Inspect),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Ingest(command) => command.run(options),
            Command::Convert(command) => command.run(options),
            Command::Inspect(command) => command.run(options),
        }
    }
}
