use std::collections::BTreeSet;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, CommandFactory, ValueEnum};
use clap_complete::Shell;

use crate::games::{GameName, Kit, with_game};
use crate::options::Options;
use crate::{Arguments, output};

const AFTER_HELP: &str = "\
Examples:
  kifuforge completions bash > ~/.local/share/bash-completion/completions/kifuforge
  kifuforge completions zsh > ~/.zfunc/_kifuforge
  kifuforge completions fish > ~/.config/fish/completions/kifuforge.fish
  kifuforge completions powershell | Out-String | Invoke-Expression";

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        // Writing straight to a closed pipe would make the generator panic.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut with_formats(Arguments::command()),
            "kifuforge",
            &mut script,
        );
        let script = String::from_utf8(script)?;
        output::result(options, &serde_json::json!({ "script": script }), script.trim_end())
    }
}

/// Offers every game's formats after `convert --to`, which itself accepts them by game.
fn with_formats(program: Command) -> Command {
    let of_game = |&game: &GameName| with_game!(game, K => K::formats().writable());
    let formats: BTreeSet<_> = GameName::value_variants().iter().flat_map(of_game).collect();
    let offer = |flag: Arg| flag.value_parser(PossibleValuesParser::new(formats));
    program.mut_subcommand("convert", |convert| convert.mut_arg("to", offer))
}
