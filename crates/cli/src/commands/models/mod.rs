//! Commands that look into models, and carry them to and from other programs.

mod describe;
mod export;
mod import;
mod score;

use anyhow::Result;
use clap::Subcommand;

pub(crate) use describe::describe;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Export(export::Export),
    Import(import::Import),
    Score(score::ScorePositions),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Export(command) => command.run(options),
            Command::Import(command) => command.run(options),
            Command::Score(command) => command.run(options),
        }
    }
}
