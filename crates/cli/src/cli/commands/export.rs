use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kifuforge_library::text::count;
use kifuforge_library::{Export, ExportFormat};
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Write a model's weights for Edax, YaneuraOu or NumPy
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifuforge export my.kfm --to edax -o eval.dat\n  kifuforge export kp.kfm --to yaneuraou -o eval/nn.bin"
)]
pub(crate) struct ExportArgs {
    /// A model file, a folder that `ship` wrote, or `default`
    model: String,
    /// The format to write
    #[arg(long, value_enum)]
    to: Target,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl ExportArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let format = match self.to {
            Target::Edax => ExportFormat::Edax,
            Target::Yaneuraou => ExportFormat::YaneuraOu,
            Target::Npz => ExportFormat::Npz,
        };
        let bytes =
            Export::new(self.model, format).context(options.context()).write(&self.output)?;
        let text = format!("wrote {} ({} bytes)", self.output.display(), count(bytes));
        options.printer().beside(&self.output).print(&json!({ "bytes": bytes }), text)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// An eval.dat, from a model of the recipe `edax`
    Edax,
    /// An nn.bin, from a shogi model of the recipe `kp` or `halfkp`
    Yaneuraou,
    /// An array for each table, with a row for each stored column, and their mix by phase
    Npz,
}
