use clap::Args;
use kifuforge_library::SelfPlay;

use crate::cli::failure::Result;
use crate::cli::flags::numbers::from_one;
use crate::cli::flags::teaching::{TeachingFlags, VarietyFlags, WorkFlags};
use crate::cli::options::Options;

/// Play games of a teacher against itself, each move with its searched score
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge selfplay --games 100000 --depth 4 -o own.kfd\n\n\
    After Ctrl-C or a kill, the same command goes on.")]
pub(crate) struct SelfplayArgs {
    /// How many games to play, in all shards together
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    games: u32,
    #[command(flatten)]
    work: WorkFlags,
    #[command(flatten)]
    variety: VarietyFlags,
    #[command(flatten)]
    teacher: TeachingFlags,
}

impl SelfplayArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let job = SelfPlay::new(self.games.into())
            .teacher(self.teacher.player())
            .variety(self.variety.variety())
            .output(&self.work.output)
            .shard(self.work.shard)
            .context(options.context());
        self.work.print(&job.run()?, options.printer())
    }
}
