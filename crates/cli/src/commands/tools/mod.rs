//! Commands that check, time and set up the program itself.

mod bench;
mod completions;
mod perft;
mod workload;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Perft(perft::Perft),
    Bench(bench::Bench),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Perft(command) => command.run(options),
            Command::Completions(command) => command.run(options),
            Command::Bench(command) => command.run(options),
        }
    }
}
