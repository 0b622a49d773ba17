//! Commands that train models, and make the games to train them on.

mod demo;
mod improve;
mod label;
mod merge;
mod recipes;
mod selfplay;
mod teaching;
mod train;
mod trial;

use anyhow::Result;
use clap::Subcommand;

pub(super) use recipes::open_recipe;

use crate::options::Options;

#[derive(Subcommand)]
pub(crate) enum Command {
    Demo(demo::Demo),
    Train(Box<train::Train>),
    Recipe(recipes::ShowRecipe),
    Selfplay(selfplay::Play),
    Label(label::Label),
    Merge(merge::Merge),
    Improve(Box<improve::Improve>),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Demo(command) => command.run(options),
            Command::Train(command) => command.run(options),
            Command::Recipe(command) => command.run(options),
            Command::Selfplay(command) => command.run(options),
            Command::Label(command) => command.run(options),
            Command::Merge(command) => command.run(options),
            Command::Improve(command) => command.run(options),
        }
    }
}
