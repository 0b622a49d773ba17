use std::path::PathBuf;

use clap::Args;
use kifuforge_library::Import;
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::options::Options;

/// Turn Edax's eval.dat or YaneuraOu's nn.bin into a model, to play with or to fine-tune
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifuforge import eval.dat -o edax.kfm\n  kifuforge import eval/nn.bin -o kp.kfm"
)]
pub(crate) struct ImportArgs {
    /// The other engine's weight file
    file: PathBuf,
    /// The model to write
    #[arg(short, long, value_name = "FILE.kfm")]
    output: PathBuf,
    /// The FV_SCALE that an nn.bin is meant for [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=128))]
    fv_scale: Option<u8>,
}

impl ImportArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let import = Import::new(self.file).output(&self.output).context(options.context());
        let model = self.fv_scale.into_iter().fold(import, Import::fv_scale).run()?;
        let text = format!("wrote {}", self.output.display());
        options.printer().beside(&self.output).print(&json!({ "digest": model.digest() }), text)
    }
}
