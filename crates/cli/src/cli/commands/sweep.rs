use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Inputs, Recipe, Shard, Sweep};

use crate::cli::failure::Result;
use crate::cli::flags::limits::LimitFlags;
use crate::cli::flags::numbers::from_one;
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::settings::key_and_value;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
All models get the same limits; without any they search to depth 4. After Ctrl-C or a kill the same
command goes on, and with more values it trains and plays only what is new.

Examples:
  kifuforge sweep wthor/ --set optimiser.rate=0.5,1,2 --out rates
  kifuforge sweep wthor/ --set optimiser.epochs=1,3 --set value.lambda=0.5,1 --out both";

/// Train each combination of some settings, and rank the models by matches
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct SweepArgs {
    /// Record files, scored positions, datasets, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The values to try for a key of the recipe; may be repeated
    #[arg(long = "set", value_name = "KEY=A,B,C", required = true, value_parser = key_and_value)]
    grid: Vec<(String, String)>,
    /// The folder for the models, the logs and the report
    #[arg(short, long, value_name = "DIR", alias = "output")]
    out: PathBuf,
    /// The recipe whose keys are set
    #[arg(long, value_name = "NAME_OR_FILE", default_value = "default")]
    recipe: String,
    /// Fine-tune this model each time
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// Games between each two models, and in the winner's rematch [default: 1000]
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    games: Option<u64>,
    /// Half of these openings are for the ranking, and half for the rematch [default: the game's own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Train only part I of N of the models, counted from 0, and play no match
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop at the first bad record, rather than skip and list it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl SweepArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let sweep = Sweep::new(self.out)
            .recipe(Recipe::named(&self.recipe))
            .maybe(self.init, Sweep::init)
            .limits(self.limits.same_for_all()?)
            .maybe(self.games, Sweep::games)
            .maybe(self.openings, Sweep::openings)
            .maybe(self.shard, Sweep::shard)
            .context(options.context());
        let sweep = self.grid.iter().fold(sweep, |sweep, (key, values)| sweep.set(key, values));
        options.printer().show(sweep.run(Inputs::new(self.inputs).strict(self.strict)))
    }
}
