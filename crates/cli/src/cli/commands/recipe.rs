use clap::Args;

use crate::cli::failure::Result;
use crate::cli::flags::settings::SetFlags;
use crate::cli::options::Options;

/// Print a recipe with all its keys filled in, to check it or to start your own
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge recipe default > mine.toml")]
pub(crate) struct RecipeArgs {
    /// A built-in recipe or a TOML file
    #[arg(value_name = "NAME_OR_FILE", default_value = "default")]
    recipe: String,
    #[command(flatten)]
    settings: SetFlags,
}

impl RecipeArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        options.printer().show(self.settings.recipe(&self.recipe).fill_in(&options.context()))
    }
}
