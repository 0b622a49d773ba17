//! `--set KEY=VALUE`.

use clap::Args;
use kifuforge_library::Recipe;

#[derive(Args)]
pub(crate) struct SetFlags {
    /// Override a key of the recipe, as in optimiser.rate=0.5; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    settings: Vec<(String, String)>,
}

impl SetFlags {
    /// The recipe of this `name`, with these settings.
    pub(crate) fn recipe(&self, name: &str) -> Recipe {
        self.settings
            .iter()
            .fold(Recipe::named(name), |recipe, (key, value)| recipe.set(key, value))
    }
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) =
        text.split_once('=').ok_or("write a key and its value, as in optimiser.rate=0.5")?;
    Ok((key.to_owned(), value.to_owned()))
}
