use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use kifuforge_game::FeatureSet;
use kifuforge_learn::Recipe;

use crate::games::{Kit, with_game};
use crate::options::Options;
use crate::output;

/// A recipe for a game's models.
pub(crate) type RecipeOf<K> = Recipe<<<K as Kit>::Features as FeatureSet>::Layout>;

/// Print a recipe with all its keys filled in, to check it or to start your own
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge recipe default > mine.toml")]
pub(crate) struct ShowRecipe {
    /// A built-in recipe or a TOML file
    #[arg(value_name = "NAME_OR_FILE", default_value = "default")]
    recipe: String,
}

impl ShowRecipe {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        with_game!(options.game_from([]), K => {
            let recipe = open_recipe::<K>(&self.recipe)?;
            output::result(options, &recipe, recipe.to_toml().trim_end())
        })
    }
}

/// The recipe that `spec` names: a built-in one, or else a file.
pub(crate) fn open_recipe<K: Kit>(spec: &str) -> Result<RecipeOf<K>> {
    let text = match K::RECIPES.iter().find(|(name, _)| *name == spec) {
        Some((_, text)) => (*text).to_owned(),
        None if Path::new(spec).exists() => {
            decode(&kifuforge_store::read(spec.as_ref())?).context(spec.to_owned())?
        }
        None => {
            let names: Vec<&str> = K::RECIPES.iter().map(|(name, _)| *name).collect();
            bail!(
                "{spec} is no file and no built-in recipe of {}\n  hint: name a TOML file, or one of {}",
                K::NAME,
                names.join(", ")
            )
        }
    };
    Recipe::parse::<K::Features>(&text, K::RECIPES).map_err(|error| anyhow!("{spec}, {error}"))
}

/// TOML is UTF-8, but `>` in Windows PowerShell writes UTF-16 with a byte order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("").split('\n').count();
        bail!("line {line} is not valid {}\n  hint: save the recipe as UTF-8", encoding.name());
    }
    Ok(text.into_owned())
}
