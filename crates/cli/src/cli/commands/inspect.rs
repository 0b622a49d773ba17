use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Say what records, a dataset or a model hold
#[derive(Args)]
#[command(after_help = "Examples:\n  kifuforge inspect wthor/\n  kifuforge inspect my.kfm")]
pub(crate) struct InspectArgs {
    /// A model, or record files, datasets, folders, archives, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
}

impl InspectArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        options.printer().show(kifuforge_library::inspect(self.inputs, &options.context()))
    }
}
