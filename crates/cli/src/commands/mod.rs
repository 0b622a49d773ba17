//! The commands, a file each, in groups by the stage of the pipeline that they serve.

pub(crate) mod measuring;
pub(crate) mod models;
mod tools;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Measuring(measuring::Command),
    #[command(flatten)]
    Tools(tools::Command),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Measuring(command) => command.run(options),
            Command::Tools(command) => command.run(options),
        }
    }
}
