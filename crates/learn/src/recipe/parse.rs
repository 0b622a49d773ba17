//! Reads a recipe on top of the built-in one that it extends.

use std::ops::Range;

use kifuforge_game::FeatureSet;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};
use toml::{Table, Value};

use super::Recipe;

/// The recipe that all others extend unless they name another.
const DEFAULT: &str = "default";

/// Why a text is no recipe.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct RecipeError {
    /// The line of the fault, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl RecipeError {
    fn at(text: &str, span: Option<Range<usize>>, cause: impl ToString) -> RecipeError {
        let before = &text.as_bytes()[..span.map_or(0, |span| span.start).min(text.len())];
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        RecipeError { line, cause: cause.to_string() }
    }
}

impl<L: Serialize + DeserializeOwned> Recipe<L> {
    /// Reads `text`. A key that it leaves out is taken from the recipe that its `extends` names
    /// among the `built_in` ones, or else from the one called `default`. Only `[features]` is
    /// replaced as a whole.
    pub fn parse<F: FeatureSet<Layout = L>>(
        text: &str,
        built_in: &[(&str, &str)],
    ) -> Result<Self, RecipeError> {
        let located = |error: toml::de::Error| RecipeError::at(text, error.span(), error.message());
        let mut document = DeTable::parse(text).map_err(located)?;
        let span_of = |key: &str| document.get_ref().get(key).map(|value| value.span());
        let (features, extends) = (span_of("features"), span_of("extends"));

        // Read alone, the text still knows its lines. The merged table would not.
        document.get_mut().remove("extends");
        if features.is_none() {
            let nothing = toml::Spanned::new(0..0, toml::de::DeValue::Boolean(false));
            document.get_mut().insert(toml::Spanned::new(0..0, "features".into()), nothing);
            read::<Recipe<bool>>(document).map_err(located)?;
        } else {
            read::<Recipe<L>>(document).map_err(located)?;
        }

        let merged = merged(text, built_in).map_err(|why| RecipeError::at(text, extends, why))?;
        let recipe: Recipe<L> = merged.try_into().map_err(located)?;
        match F::new(&recipe.features).map(|set| set.entries()) {
            Ok(0) => return Err(RecipeError::at(text, features, "there are no features")),
            found => found.map_err(|cause| RecipeError::at(text, features, cause))?,
        };
        Ok(recipe)
    }

    /// The whole recipe as TOML, with every key that has a value.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is plain data")
    }
}

fn read<T: DeserializeOwned>(document: toml::Spanned<DeTable>) -> Result<T, toml::de::Error> {
    T::deserialize(Deserializer::from(document))
}

/// The table of `text`, filled up from the recipes that it extends.
fn merged(text: &str, built_in: &[(&str, &str)]) -> Result<Table, String> {
    let mut own: Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
    let named = own.remove("extends");
    let name = named.as_ref().map_or(Some(DEFAULT), Value::as_str);
    let Some(place) = built_in.iter().position(|(known, _)| Some(*known) == name) else {
        let names: Vec<&str> = built_in.iter().map(|(name, _)| *name).collect();
        return match named {
            Some(_) => Err(format!("`extends` names none of {}", names.join(", "))),
            None => Ok(own),
        };
    };
    // Each recipe extends earlier ones only, so that the chain ends.
    let mut all = merged(built_in[place].1, &built_in[..place])?;
    for (section, value) in own {
        match (all.get_mut(&section), value) {
            (Some(Value::Table(base)), Value::Table(keys)) if section != "features" => {
                base.extend(keys);
            }
            (_, value) => _ = all.insert(section, value),
        }
    }
    Ok(all)
}
