use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use kifuforge_library::{Improvement, Sprt};

use crate::cli::failure::Result;
use crate::cli::flags::numbers::{from_one, minutes};
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::settings::SetFlags;
use crate::cli::flags::sprt::parse_sprt;
use crate::cli::flags::teaching::VarietyFlags;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
The folder is a PLAYER, and stands for the best model so far. After Ctrl-C or a kill the same
command goes on, and with more --minutes it adds generations.

Examples:
  kifuforge improve --to run --minutes 30
  kifuforge improve --to deeper --init my.kfm --depth 4 --minutes 120";

/// Grow a model by self-play, training and the gate, generation after generation
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ImproveArgs {
    /// The folder for the champions, the journal and the work in hand
    #[arg(long, value_name = "DIR", default_value = "kifuforge-improve")]
    to: PathBuf,
    /// The time for all generations together, those of earlier runs included
    #[arg(long, value_name = "M", default_value = "10", value_parser = minutes)]
    minutes: Duration,
    /// Stop after this generation, whatever time is left
    #[arg(long, value_name = "N", value_parser = from_one::<usize>)]
    generations: Option<usize>,
    /// Begin with this model [default: the folder's champion, else an untrained model]
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// How each generation is trained
    #[arg(long, value_name = "NAME_OR_FILE", default_value = "selfplay")]
    recipe: String,
    #[command(flatten)]
    settings: SetFlags,
    /// Plies to look ahead in self-play [default: 2]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// In self-play, play perfectly when E or fewer squares are empty [default: the depth plus 8]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// The games of each generation [default: doubling from 2000, or 20000 in shogi, to 500000]
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    games: Option<u64>,
    #[command(flatten)]
    variety: VarietyFlags,
    /// The games of the match that gives each generation's Elo
    #[arg(long, value_name = "N", default_value = "1000", value_parser = from_one::<u64>)]
    match_games: u64,
    /// A generation must show that it leads by HI rather than by LO normalised Elo
    #[arg(long, value_name = "LO,HI", default_value = "0,20", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Sprt,
}

impl ImproveArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let job = Improvement::new(self.to)
            .time(self.minutes)
            .maybe(self.generations, Improvement::generations)
            .maybe(self.init, Improvement::init)
            .recipe(self.settings.recipe(&self.recipe))
            .maybe(self.depth, Improvement::depth)
            .maybe(self.solve, Improvement::solve)
            .maybe(self.games, Improvement::games)
            .variety(self.variety.variety())
            .match_games(self.match_games)
            .sprt(self.sprt)
            .context(options.context());
        options.printer().show(job.run())
    }
}
