use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Join the shards of a `selfplay`, `label` or `match` into what one whole run gives
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge merge part-0.kfd part-1.kfd -o own.kfd")]
pub(crate) struct MergeArgs {
    /// The datasets or match logs of all shards, in any order
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    /// The dataset or match log to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl MergeArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let merged = kifuforge_library::merge(&self.shards, &self.output, &options.context())?;
        options.printer().wrote(&self.output, merged)
    }
}
