//! Commands that check and time the program itself.

mod bench;
mod perft;
mod workload;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Perft(perft::Perft),
    Bench(bench::Bench),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Perft(command) => command.run(options),
            Command::Bench(command) => command.run(options),
        }
    }
}
