use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kifuforge_library::text::count;
use kifuforge_library::{Export, ExportFormat};
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::flags::optional::Maybe;
use crate::cli::options::Options;

const EXAMPLES: &str = "Examples:
  kifuforge export default --to c -o evaluator/
  kifuforge export small.kfm --to python -o evaluator/
  kifuforge export my.kfm --to edax -o eval.dat
  kifuforge export kp.kfm --to yaneuraou -o eval/nn.bin";

/// Write a model as an evaluator in your language, or its weights for another program
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ExportArgs {
    /// A model file, a folder that `ship` wrote, or `default`
    model: String,
    /// The format to write
    #[arg(long, value_enum, ignore_case = true)]
    to: Target,
    /// The file to write, or the folder of an evaluator
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The positions with which an evaluator is checked [default: 1000]
    #[arg(long, value_name = "N")]
    vectors: Option<usize>,
}

impl ExportArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let format = match self.to {
            Target::C => ExportFormat::C,
            Target::Python => ExportFormat::Python,
            Target::Ruby => ExportFormat::Ruby,
            Target::Csharp => ExportFormat::CSharp,
            Target::Javascript => ExportFormat::JavaScript,
            Target::Json => ExportFormat::Json,
            Target::Csv => ExportFormat::Csv,
            Target::Edax => ExportFormat::Edax,
            Target::Yaneuraou => ExportFormat::YaneuraOu,
            Target::Npz => ExportFormat::Npz,
        };
        let export = Export::new(self.model, format).context(options.context());
        let bytes = export.maybe(self.vectors, Export::vectors).write(&self.output)?;
        let text = format!("wrote {} ({} bytes)", self.output.display(), count(bytes));
        options.printer().beside(&self.output).print(&json!({ "bytes": bytes }), text)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// An evaluator in C99, from any model of Othello or shogi. Other languages can call it
    C,
    /// An evaluator in Python, from Othello's patterns and simple terms, as in the recipe `small`
    #[value(alias = "py")]
    Python,
    /// The same in Ruby
    #[value(alias = "rb")]
    Ruby,
    /// The same in C#
    #[value(aliases = ["c#", "cs"])]
    Csharp,
    /// The same in JavaScript
    #[value(alias = "js")]
    Javascript,
    /// Plain tables, with a row for every index
    Json,
    /// The same tables, with a line for each row
    Csv,
    /// An eval.dat, from a model of the recipe `edax`
    Edax,
    /// An nn.bin, from a shogi model of the recipe `kp` or `halfkp`
    Yaneuraou,
    /// An array for each table, with a row for each stored column, and their mix by phase
    Npz,
}
