use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Labelling;

use crate::cli::failure::Result;
use crate::cli::flags::teaching::{TeachingFlags, WorkFlags};
use crate::cli::options::Options;

/// Search or solve the positions of existing games, so that the search becomes their teacher
#[derive(Args)]
#[command(
    after_help = "Example:\n  kifuforge label games/ --depth 6 --solve 16 -o labelled.kfd\n\n\
    After Ctrl-C or a kill, the same command goes on."
)]
pub(crate) struct LabelArgs {
    /// Record files, scored positions, datasets, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    work: WorkFlags,
    /// Leave the positions before this ply as they are
    #[arg(long, value_name = "PLY", default_value_t = 0)]
    from_ply: usize,
    #[command(flatten)]
    teacher: TeachingFlags,
}

impl LabelArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let job = Labelling::new(self.inputs)
            .teacher(self.teacher.player())
            .from_ply(self.from_ply)
            .output(&self.work.output)
            .shard(self.work.shard)
            .context(options.context());
        self.work.print(&job.run()?, options.printer())
    }
}
