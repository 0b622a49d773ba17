//! The commands, a file each, in groups by the stage of the pipeline that they serve.

mod data;
mod learning;
mod measuring;
mod models;
mod playing;
mod showing;
mod solving;
mod tools;

use anyhow::Result;
use clap::Subcommand;

use crate::options::Options;

pub(crate) use playing::arguments_or_engine;

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Data(data::Command),
    #[command(flatten)]
    Learning(learning::Command),
    #[command(flatten)]
    Measuring(measuring::Command),
    #[command(flatten)]
    Playing(playing::Command),
    #[command(flatten)]
    Showing(showing::Command),
    #[command(flatten)]
    Models(models::Command),
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Tools(tools::Command),
}

impl Command {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        match self {
            Command::Data(command) => command.run(options),
            Command::Learning(command) => command.run(options),
            Command::Measuring(command) => command.run(options),
            Command::Playing(command) => command.run(options),
            Command::Showing(command) => command.run(options),
            Command::Models(command) => command.run(options),
            Command::Solving(command) => command.run(options),
            Command::Tools(command) => command.run(options),
        }
    }
}
