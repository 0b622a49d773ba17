//! The `kifuforge` command. It parses and prints, and the library does the work.

pub mod allocator;
mod commands;
mod failure;
mod flags;
mod options;
mod output;
mod progress;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::{CommandFactory, Parser};
use kifuforge_library::text::printable;

use commands::Command;
pub use flags::optional::Maybe;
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

/// Runs the command that `arguments` spell, of which the first is the program's name.
/// It gives the exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let Arguments { command, options } = parse(arguments);
    let Err(failure) = command.run(&options, Arguments::command) else { return 0 };
    if failure.status != 0 {
        output::note(format_args!("error: {}", failure.message));
    }
    failure.status
}

fn parse(mut arguments: Vec<OsString>) -> Arguments {
    // Many GUIs can give no arguments, so none and no terminal mean `engine`.
    if arguments.len() == 1 && !io::stdin().is_terminal() {
        arguments.push("engine".into());
    }
    Arguments::try_parse_from(&arguments).unwrap_or_else(|error| {
        // The message quotes an argument, which may be a file's name with an escape in it.
        let harmless = arguments.iter().map(|argument| printable(&argument.display()));
        Arguments::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}
