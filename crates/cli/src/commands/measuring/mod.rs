//! Commands that measure players, and ship the ones that prove stronger.

mod contest;
mod eval;
mod limits;
mod marks;
mod openings;
mod per_player;
mod results;
mod setup;
mod ship;
mod starts;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

pub(crate) use contest::{parse_sprt, settings, watcher};
pub(crate) use setup::entrant_of;
pub(crate) use starts::openings;

#[derive(Subcommand)]
pub(crate) enum Command {
    Eval(Box<eval::Eval>),
    Match(Box<contest::Contest>),
    Openings(Box<openings::MakeOpenings>),
    Ship(Box<ship::Ship>),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Eval(command) => command.run(options),
            Command::Match(command) => command.run(options),
            Command::Openings(command) => command.run(options),
            Command::Ship(command) => command.run(options),
        }
    }
}
