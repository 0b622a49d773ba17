use clap::Args;
use kifuforge::Recipe;

use crate::failure::Result;
use crate::options::Options;

/// Print a recipe with all its keys filled in, to check it or to start your own
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge recipe default > mine.toml")]
pub(crate) struct RecipeArgs {
    /// A built-in recipe or a TOML file
    #[arg(value_name = "NAME_OR_FILE", default_value = "default")]
    recipe: String,
}

impl RecipeArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        options.printer().show(Recipe::named(&self.recipe).fill_in(&options.context()))
    }
}
