//! The `kifuforge` command: arguments and printing. The work is done by the other crates.

mod allocator;
mod champion;
mod commands;
mod companions;
mod destination;
mod exit;
mod games;
mod inputs;
mod interrupt;
mod kinds;
mod numbers;
mod options;
mod output;
mod outside;
mod players;
mod progress;
mod saving;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use options::Options;

/// Turns game records into a strong evaluator, measures it, and plays with it.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Start with:\n  kifuforge demo")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse_from(commands::arguments_or_engine());
    exit::status_of(options.start_threads().and_then(|()| command.run(&options)))
}
