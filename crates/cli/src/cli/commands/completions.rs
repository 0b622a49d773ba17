use std::collections::BTreeSet;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;
use kifuforge_library::GameName;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Examples:
  kifuforge completions bash > ~/.local/share/bash-completion/completions/kifuforge
  kifuforge completions zsh > ~/.zfunc/_kifuforge
  kifuforge completions fish > ~/.config/fish/completions/kifuforge.fish
  kifuforge completions powershell | Out-String | Invoke-Expression";

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

impl CompletionsArgs {
    pub(crate) fn run(self, options: &Options, program: Command) -> Result {
        // Writing straight to a closed pipe would make the generator panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_formats(program), "kifuforge", &mut script);
        let script = String::from_utf8_lossy(&script);
        options.printer().print(&json!({ "script": script }), script.trim_end())
    }
}

/// Offers every game's formats after `convert --to`, which itself accepts them by game.
fn with_formats(program: Command) -> Command {
    let formats: BTreeSet<_> = GameName::ALL.iter().flat_map(|game| game.formats()).collect();
    let offer = |flag: Arg| flag.value_parser(PossibleValuesParser::new(formats));
    program.mut_subcommand("convert", |convert| convert.mut_arg("to", offer))
}
