use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Kind;
use crate::games::{GameName, Kit, RecipeOf, with_game};

/// What to learn and how: the features, the loss, the epochs and the learning rate.
///
/// A key that it leaves out comes from the built-in recipe that it `extends`, or from `default`.
/// It is read once a job knows its game, so a fault in it is an error of that job.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    text: Option<String>,
}

/// A recipe with all its keys filled in. It is shown as TOML.
#[derive(Clone, Debug, Serialize)]
pub struct FullRecipe {
    #[serde(flatten)]
    keys: Value,
    #[serde(skip)]
    toml: String,
}

impl Recipe {
    /// One of the game's [built-in recipes](GameName::recipes), or else a TOML file.
    pub fn named(name: &str) -> Recipe {
        Recipe { name: name.to_owned(), text: None }
    }

    /// The recipe that `text` spells out.
    pub fn from_toml(text: &str) -> Recipe {
        Recipe { name: "the recipe".to_owned(), text: Some(text.to_owned()) }
    }

    /// Checks it for the game of `context`, and fills in its keys.
    pub fn fill_in(&self, context: &Context) -> Result<FullRecipe> {
        with_game!(context.game_from([]), K => {
            let recipe = self.parse::<K>(context)?;
            // By way of text, a single-precision 0.1 stays 0.1.
            let keys = serde_json::to_string(&recipe).and_then(|text| serde_json::from_str(&text));
            Ok(FullRecipe { keys: keys.map_err(Error::new)?, toml: recipe.to_toml() })
        })
    }

    pub(super) fn is_default(&self) -> bool {
        self.name == "default"
    }

    /// The file that it may be read from.
    pub(super) fn file(&self) -> Option<PathBuf> {
        self.text.is_none().then(|| self.name.clone().into())
    }

    pub(crate) fn parse<K: Kit>(&self, context: &Context) -> Result<RecipeOf<K>> {
        let (name, text) = (&self.name, self.text(GameName::of::<K>(), K::RECIPES)?);
        let parsed = RecipeOf::<K>::parse_with_warnings::<K::Features>(&text, K::RECIPES);
        let (recipe, warnings) = parsed.map_err(|error| Error::new(format!("{name}, {error}")))?;
        warnings.iter().for_each(|warning| context.warn(format_args!("{name}, {warning}")));
        Ok(recipe)
    }

    fn text(&self, game: GameName, built_in: &[(&str, &str)]) -> Result<String> {
        let name = &self.name;
        let known = built_in.iter().find(|(known, _)| known == name).map(|&(_, text)| text);
        match self.text.as_deref().or(known) {
            Some(text) => Ok(text.to_owned()),
            None if Kind::by_magic(name.as_ref()) == Some(Kind::Model) => {
                let refusal = Error::new(format!("{name} is a model, not a recipe"));
                Err(refusal
                    .hint("`kifuforge inspect` prints its recipe, and --init trains on from it"))
            }
            None if Path::new(name).exists() => {
                decode(&kifuforge_store::read(name.as_ref())?).map_err(|cause| cause.at(name))
            }
            None => Err(Error::new(format!("{name} is no file and no built-in recipe of {game}"))
                .hint(format!("name a TOML file, or one of {}", game.recipes().join(", ")))),
        }
    }
}

/// TOML is UTF-8, but `>` in Windows PowerShell writes UTF-16 with a byte order mark.
fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("").split('\n').count();
        let fault = Error::new(format!("line {line} is not valid {}", encoding.name()));
        return Err(fault.hint("save the recipe as UTF-8"));
    }
    Ok(text.into_owned())
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe::named("default")
    }
}

impl Display for FullRecipe {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.toml.trim_end())
    }
}
