//! Commands that measure players, and ship the ones that prove stronger.

mod champion;
mod contest;
mod lineup;
mod per_player;
mod results;
mod ship;
mod starts;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

pub(crate) use champion::{model_file, only_model_file};

#[derive(Subcommand)]
pub(crate) enum Command {
    Match(Box<contest::Contest>),
    Ship(Box<ship::Ship>),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Match(command) => command.run(options),
            Command::Ship(command) => command.run(options),
        }
    }
}
