//! Commands that play the end of a game perfectly.

mod problem;
mod solve;
mod table;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(solve::Solve),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Solve(command) => command.run(options),
        }
    }
}
