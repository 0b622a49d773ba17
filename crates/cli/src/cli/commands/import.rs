use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Import;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Turn an eval.dat of Edax into a model, to play with or to fine-tune
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge import eval.dat -o edax.kfm")]
pub(crate) struct ImportArgs {
    /// Edax's weight file
    file: PathBuf,
    /// The model to write
    #[arg(short, long, value_name = "FILE.kfm")]
    output: PathBuf,
}

impl ImportArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let model = Import::new(self.file).output(&self.output).context(options.context()).run()?;
        let text = format!("wrote {}", self.output.display());
        options.printer().beside(&self.output).print(&json!({ "digest": model.digest() }), text)
    }
}
