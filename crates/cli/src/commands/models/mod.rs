//! Commands that carry models to and from other programs.

mod describe;
mod export;
mod import;

use anyhow::Result;
use clap::Subcommand;

pub(crate) use describe::describe;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Export(export::Export),
    Import(import::Import),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Export(command) => command.run(options),
            Command::Import(command) => command.run(options),
        }
    }
}
