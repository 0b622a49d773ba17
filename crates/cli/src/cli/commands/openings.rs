use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{OpeningSuite, Player};

use crate::cli::failure::Result;
use crate::cli::flags::numbers::{from_one, from_zero};
use crate::cli::flags::optional::{Maybe, given};
use crate::cli::options::Options;
use crate::cli::progress;

const AFTER_HELP: &str = "\
Examples:
  kifuforge openings --count 2000 --plies 10 -o mine.txt
  kifuforge openings games.kfd --plies 12 --margin 4 -o played.txt";

/// Make distinct, balanced openings for matches, from random moves or from records
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct OpeningsArgs {
    /// Take the beginnings of these games, the most played first [default: random moves]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many openings to make
    #[arg(long, value_name = "N", default_value = "1000", value_parser = from_one::<usize>)]
    count: usize,
    /// Their length [default: 8, or less in a very short game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    plies: Option<u16>,
    /// The player that judges them
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// How deep it searches
    #[arg(long, value_name = "N", default_value = "6", value_parser = from_one::<u32>)]
    depth: u32,
    /// How far from even a score may be, in the game's unit [default: 2 discs, or 1 pawn]
    #[arg(long, value_name = "SCORE", value_parser = from_zero)]
    margin: Option<f32>,
}

impl OpeningsArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let suite = OpeningSuite::new(self.count)
            .maybe(given(self.inputs), OpeningSuite::inputs)
            .maybe(self.plies.map(usize::from), OpeningSuite::plies)
            .judge(Player::from(self.model).depth(self.depth))
            .maybe(self.margin, OpeningSuite::margin)
            .context(options.context());
        let Some(file) = &self.output else {
            let mut out = options.printer().stream("openings")?;
            let result = suite.make()?;
            progress::clear();
            return Ok(result.write(&mut out)?);
        };
        let result = suite.output(file).make()?;
        options.printer().beside(file).print(&result, format_args!("{}: {result}", file.display()))
    }
}
