use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Inputs, Trainer};

use crate::cli::failure::Result;
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::settings::SetFlags;
use crate::cli::flags::teachers::TeacherFlags;
use crate::cli::options::Options;

/// Fit a model to games and scored positions
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge train wthor/ -o my.kfm\n\n\
    Epochs, patterns and all else are set in a recipe: `kifuforge recipe` prints one to edit. \
    The report is my.html, and its numbers are in my.metrics.json. After Ctrl-C or a kill, the \
    same command resumes from my.kfc.")]
pub(crate) struct TrainArgs {
    /// Record files, scored positions, datasets, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The model to write
    #[arg(short, long, value_name = "FILE.kfm")]
    output: PathBuf,
    /// A TOML file, or a built-in recipe: default, selfplay, network, for Othello also small, edax,
    /// edge, classic, imitate, network-selfplay or network-imitate, and for shogi bonanza, kp or halfkp
    #[arg(long, value_name = "NAME_OR_FILE", default_value = "default")]
    recipe: String,
    #[command(flatten)]
    settings: SetFlags,
    /// Fine-tune this model, with its own features
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// Stop at the first bad record, rather than skip and list it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    teachers: TeacherFlags,
}

impl TrainArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let trainer = Trainer::new(self.settings.recipe(&self.recipe))
            .maybe(self.init, Trainer::init)
            .teachers(self.teachers.teachers())
            .output(self.output)
            .context(options.context());
        options.printer().show(trainer.train(Inputs::new(self.inputs).strict(self.strict)))
    }
}
