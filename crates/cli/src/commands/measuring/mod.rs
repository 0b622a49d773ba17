//! Commands that measure players, and ship the ones that prove stronger.

mod contest;
mod lineup;
mod per_player;
mod results;
mod starts;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Match(Box<contest::Contest>),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Match(command) => command.run(options),
        }
    }
}
