//! Commands that play: for a GUI, from a book, and in the terminal.

mod book;
mod engine;
mod flags;
mod notation;
mod play;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

pub(crate) use engine::arguments_or_engine;

#[derive(Subcommand)]
pub(crate) enum Command {
    Engine(engine::Serve),
    Play(Box<play::Play>),
    Book(Box<book::BookCommand>),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Engine(command) => command.run(options),
            Command::Play(command) => command.run(options),
            Command::Book(command) => command.run(options),
        }
    }
}
