use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use super::lineage::{self, Text};
use super::setting::Setting;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, RecipeOf, with_game};

/// What to learn and how: the features, the loss, the epochs and the learning rate.
///
/// A key that it leaves out comes from the recipe that it `extends`, or from `default`.
/// It is read once a job knows its game, so a fault in it is an error of that job.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    text: Option<String>,
    settings: Vec<Setting>,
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
        Recipe { name: name.to_owned(), text: None, settings: Vec::new() }
    }

    /// The recipe that `text` spells out.
    pub fn from_toml(text: &str) -> Recipe {
        Recipe { text: Some(text.to_owned()), ..Recipe::named("the recipe") }
    }

    /// The same recipe with another `value` for one `key`, such as `optimiser.rate`. The value is
    /// written as in TOML, but text needs no quotes.
    #[must_use]
    pub fn set(mut self, key: &str, value: impl Display) -> Recipe {
        self.settings.push(Setting::new(key, &value.to_string()));
        self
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

    /// The files that it is read from.
    pub(super) fn files(&self, game: GameName) -> Vec<PathBuf> {
        self.lineage(game).into_iter().flatten().filter_map(|text| text.file).collect()
    }

    pub(crate) fn parse<K: Kit>(&self, context: &Context) -> Result<RecipeOf<K>> {
        self.parse_among::<K>(K::RECIPES.to_vec(), &|warning| context.warn(warning))
    }

    /// What it meant with the game's former defaults.
    pub(super) fn parse_as_formerly<K: Kit>(&self) -> Result<RecipeOf<K>> {
        let with_former = |recipe: &'static (&str, &str)| {
            [recipe].into_iter().chain(K::FORMER.recipes.iter().filter(|it| it.0 == recipe.0))
        };
        self.parse_among::<K>(K::RECIPES.iter().flat_map(with_former).copied().collect(), &drop)
    }

    fn parse_among<K: Kit>(
        &self,
        built_in: Vec<(&str, &str)>,
        warn: &dyn Fn(String),
    ) -> Result<RecipeOf<K>> {
        let lineage = self.lineage(GameName::of::<K>())?;
        let (mut known, mut recipe) = (built_in, None);
        for Text { name, called, toml, .. } in &lineage {
            let parsed = RecipeOf::<K>::parse_with_warnings::<K::Features>(toml, &known);
            let (own, warnings) = parsed.map_err(|error| Error::new(format!("{name}, {error}")))?;
            warnings.iter().for_each(|warning| warn(format!("{name}, {warning}")));
            known.push((called, toml));
            recipe = Some(own);
        }
        let recipe = recipe.expect("a lineage ends with the recipe itself");
        if self.settings.is_empty() {
            return Ok(recipe);
        }
        let parse = |toml: &str| RecipeOf::<K>::parse::<K::Features>(toml, K::RECIPES);
        let check = |toml: &str| parse(toml).map(drop).map_err(|error| error.cause);
        parse(&Setting::apply_all(&self.settings, &recipe.to_toml(), &check)?).map_err(Error::new)
    }

    fn lineage(&self, game: GameName) -> Result<Vec<Text>> {
        lineage::of(&self.name, self.text.as_deref(), game)
    }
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
