use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Bench;

use crate::cli::failure::Result;
use crate::cli::flags::numbers::from_one;
use crate::cli::flags::optional::{Maybe, given};
use crate::cli::options::Options;

/// Time a fixed workload: move generation, evaluation, search, solving and training
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge bench --threads 1\n\n\
    The node count is the same on every machine, so a change in it is a change in the search.")]
pub(crate) struct BenchArgs {
    /// The model to evaluate and search with
    #[arg(long, value_name = "MODEL", default_value = "default")]
    model: String,
    /// Time only the search, in the last position of each of these games
    #[arg(long, value_name = "INPUT")]
    positions: Vec<PathBuf>,
    /// The depth of the search
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = from_one::<u32>)]
    depth: u32,
}

impl BenchArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let bench = Bench::new(self.model)
            .maybe(given(self.positions), Bench::positions)
            .depth(self.depth)
            .context(options.context());
        options.printer().show(bench.run())
    }
}
