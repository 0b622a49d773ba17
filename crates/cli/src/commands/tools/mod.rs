//! Commands that check and time the program itself.

mod perft;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Perft(perft::Perft),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Perft(command) => command.run(options),
        }
    }
}
