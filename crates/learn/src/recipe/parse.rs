//! Reads a recipe, and says in which line a fault lies.

use std::ops::Range;

use kifuforge_game::{FeatureSet, Game, SparseInput};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, ValueDeserializer};

use super::inherit::{ADD_FEATURES, EXTENDS, FEATURES, INPUTS, Inherited, NETWORK};
use super::keys::Recipe;

/// Why a text is not a recipe.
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

    fn of(text: &str, error: &toml::de::Error) -> RecipeError {
        RecipeError::at(text, error.span(), error.message())
    }
}

impl<L: Serialize + DeserializeOwned> Recipe<L> {
    /// Reads `text`. A key that it leaves out is taken from the recipe that its `extends` names
    /// among the `built_in` ones, or else from the one called `default`, or `network` if it has
    /// that table. `[features]` replaces the
    /// inherited features as a whole, and `[add-features]` adds to them.
    pub fn parse<F: FeatureSet<Layout = L>>(
        text: &str,
        built_in: &[(&str, &str)],
    ) -> Result<Self, RecipeError> {
        Self::parse_with_warnings::<F>(text, built_in).map(|(recipe, _)| recipe)
    }

    /// Like [`Recipe::parse`], with a message for each thing that its author may not have meant.
    pub fn parse_with_warnings<F: FeatureSet<Layout = L>>(
        text: &str,
        built_in: &[(&str, &str)],
    ) -> Result<(Self, Vec<String>), RecipeError> {
        let read = |value| L::deserialize(ValueDeserializer::from(value));
        let Parsed { settings, features, span, network, inputs, warnings } =
            Parsed::new(text, built_in, &|value| {
                L::deserialize(ValueDeserializer::from(value)).map(drop)
            })?;
        let unusable =
            |cause: &dyn ToString| RecipeError::at(text, span.clone(), cause.to_string());
        let features =
            DeValue::parse(&features).and_then(read).map_err(|e| unusable(&e.message()))?;
        for input in inputs {
            F::sparse_inputs(std::slice::from_ref(input.get_ref()))
                .map_err(|cause| RecipeError::at(text, Some(input.span()), cause))?;
        }
        let entries = F::new(&features).map_err(|cause| unusable(&cause))?.entries();
        match settings.network(F::Game::UNIT).map(|shape| shape.sparse_inputs::<F>()) {
            Some(Err(cause)) => return Err(RecipeError::at(text, network, cause)),
            Some(_) if settings.network.as_ref().is_some_and(|keys| keys.has_idle_keys()) => {
                return Err(RecipeError::at(text, network, "an NNUE has no `gain` or `phases`"));
            }
            None if entries == 0 => return Err(unusable(&"there are no features")),
            _ => {}
        }
        Ok((settings.with_features(features), warnings))
    }

    /// The whole recipe as TOML, with every key that has a value.
    // Never inlined, so that a crate takes it from one beneath that has compiled it already.
    #[inline(never)]
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recipe is plain data")
    }
}

/// The part of reading a recipe that is the same in every game.
struct Parsed {
    settings: Recipe<IgnoredAny>,
    /// The features with all that is inherited, as a TOML value.
    features: String,
    /// Where the text sets the features.
    span: Option<Range<usize>>,
    /// Where it sets the network.
    network: Option<Range<usize>>,
    /// The network's inputs that it lists itself.
    inputs: Vec<Spanned<SparseInput>>,
    warnings: Vec<String>,
}

type LayoutCheck<'a> = &'a dyn Fn(Spanned<DeValue>) -> Result<(), toml::de::Error>;

impl Parsed {
    fn new(text: &str, built_in: &[(&str, &str)], check: LayoutCheck) -> Result<Self, RecipeError> {
        let located = |error| RecipeError::of(text, &error);
        // The text is checked alone first, because the merged table has no line numbers.
        let mut document = DeTable::parse(text).map_err(located)?;
        let table = document.get_mut();
        let extends = table.remove(EXTENDS).map(|value| value.span());
        let network = table.get(NETWORK).map(Spanned::span);
        let listed =
            INPUTS.iter().filter_map(|&key| table.get(NETWORK)?.get_ref().get(key).cloned());
        let listed = listed.map(|list| Vec::deserialize(ValueDeserializer::from(list)));
        let inputs = listed.collect::<Result<Vec<_>, _>>().map_err(located)?.concat();
        let mut span = None;
        for layout in [FEATURES, ADD_FEATURES].into_iter().filter_map(|key| table.remove(key)) {
            span = Some(layout.span());
            check(layout).map_err(located)?;
        }
        table.insert(
            Spanned::new(0..0, FEATURES.into()),
            Spanned::new(0..0, DeValue::Boolean(false)),
        );
        Recipe::<IgnoredAny>::deserialize(Deserializer::from(document)).map_err(located)?;

        let Inherited { table, warning } = Inherited::by(text, built_in)
            .map_err(|why| RecipeError::at(text, extends.or(network.clone()), why))?;
        let line = RecipeError::at(text, span.clone().or(network.clone()), "").line;
        Ok(Parsed {
            settings: toml::from_str(&table.to_string())
                .map_err(|error| RecipeError::at(text, None, error.message()))?,
            features: table[FEATURES].to_string(),
            span,
            network,
            inputs,
            warnings: Vec::from_iter(warning.map(|warning| format!("line {line}: {warning}"))),
        })
    }
}
