//! Commands that measure players, and ship the ones that prove stronger.

mod contest;
mod eval;
mod limits;
mod marks;
mod openings;
mod per_player;
mod results;
mod running;
mod setup;
mod ship;
mod sprt;
mod starts;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

pub(crate) use running::{settings, watcher};
pub(crate) use sprt::parse_sprt;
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
