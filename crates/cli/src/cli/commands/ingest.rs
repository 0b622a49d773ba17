use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Ingest, Inputs};

use crate::cli::failure::Result;
use crate::cli::flags::teachers::TeacherFlags;
use crate::cli::options::Options;

/// Replay records, merge duplicate games and store them as a dataset
#[derive(Args)]
#[command(after_help = "Examples:\n  kifuforge ingest wthor/ club.pgn -o games.kfd\n  \
                        kifuforge ingest wthor.zip --years 2000- --winner-only -o winners.kfd")]
pub(crate) struct IngestArgs {
    /// Record files, scored positions, datasets, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The dataset to write
    #[arg(short, long, value_name = "F.kfd")]
    output: PathBuf,
    /// Fail at a bad record instead of skipping it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    teachers: TeacherFlags,
}

impl IngestArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let ingest = Ingest::new(Inputs::new(self.inputs).strict(self.strict))
            .teachers(self.teachers.teachers())
            .output(&self.output)
            .context(options.context());
        let (result, file) = (ingest.run()?, &self.output);
        options.printer().beside(file).print(&result, format_args!("{}: {result}", file.display()))
    }
}
