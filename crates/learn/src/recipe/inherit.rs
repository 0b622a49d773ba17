//! Fills in a recipe from the built-in one that it extends.

use toml::{Table, Value};

use super::keys::Recipe;

pub(super) const EXTENDS: &str = "extends";
pub(super) const FEATURES: &str = "features";
pub(super) const ADD_FEATURES: &str = "add-features";
pub(super) const INPUTS: [&str; 2] = ["inputs", "add-inputs"];

/// The name of a table, and of the recipe that one with this table extends unless it names another.
pub(super) const NETWORK: &str = "network";

/// The recipe that all others extend unless they name another.
const DEFAULT: &str = "default";

/// The keys that the recipes in older models and cards lack. Their own defaults turn them off.
const LATER_KEYS: [(&str, &str); 1] = [("comparison", "sampling")];

/// A recipe's table with all that it inherits.
pub(super) struct Inherited {
    pub(super) table: Table,
    /// Set if inherited features or inputs were dropped, perhaps by mistake.
    pub(super) warning: Option<String>,
}

impl Inherited {
    pub(super) fn by(text: &str, built_in: &[(&str, &str)]) -> Result<Inherited, String> {
        let mut own: Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
        let (named, added) = (own.remove(EXTENDS), own.remove(ADD_FEATURES));
        let usual = if own.contains_key(NETWORK) { NETWORK } else { DEFAULT };
        let name = named.as_ref().map_or(Some(usual), Value::as_str);
        let mut table = match built_in.iter().rposition(|(known, _)| Some(*known) == name) {
            _ if named.is_none() && is_complete(&own) => Table::new(),
            // Each recipe extends earlier ones only, so that the chain ends.
            Some(place) => Inherited::by(built_in[place].1, &built_in[..place])?.table,
            None if named.is_none() && usual == DEFAULT => Table::new(),
            None if named.is_none() => return Err("this game has no recipe for a network".into()),
            None => {
                let names: Vec<&str> = built_in.iter().map(|(name, _)| *name).collect();
                return Err(format!("`extends` names none of {}", names.join(", ")));
            }
        };
        let is_built_in = built_in.iter().any(|(_, known)| *known == text);
        let warning = dropped_features(&own, &table).or_else(|| dropped_inputs(&own, &table));
        let warning = warning.filter(|_| !is_built_in);
        for (section, value) in own {
            match (table.get_mut(&section), value) {
                (Some(Value::Table(base)), Value::Table(keys)) if section != FEATURES => {
                    base.extend(keys);
                }
                (_, value) => _ = table.insert(section, value),
            }
        }
        if let (Some(Value::Table(features)), Some(Value::Table(added))) =
            (table.get_mut(FEATURES), added)
        {
            for (key, value) in added {
                match (features.get_mut(&key), value) {
                    (Some(Value::Array(list)), Value::Array(more)) => list.extend(more),
                    (_, value) => _ = features.insert(key, value),
                }
            }
        }
        if let Some(Value::Table(network)) = table.get_mut(NETWORK)
            && let Some(Value::Array(more)) = network.remove(INPUTS[1])
            && let Value::Array(inputs) =
                network.entry(INPUTS[0]).or_insert(Value::Array(Vec::new()))
        {
            inputs.extend(more);
        }
        Ok(Inherited { table, warning })
    }
}

/// Whether `own` has every key, as a printed recipe does. It then inherits nothing, so that a key
/// which was added after it was printed does not change what it trains.
fn is_complete(own: &Table) -> bool {
    let printed =
        Table::try_from(Recipe::with_defaults(Table::new())).expect("a recipe is plain data");
    printed.iter().all(|(section, keys)| {
        own.get(section).is_some_and(|own| {
            let mut keys = keys.as_table().into_iter().flat_map(Table::keys);
            keys.all(|key| own.get(key).is_some() || LATER_KEYS.contains(&(section, key)))
        })
    })
}

/// A warning if the features of `own` look like an addition to those of `base`, which they replace:
/// they leave out one of its keys, or list a single feature that it does not have.
fn dropped_features(own: &Table, base: &Table) -> Option<String> {
    let (own, base) = (own.get(FEATURES)?.as_table()?, base.get(FEATURES)?.as_table()?);
    let list =
        |table: &Table, key| table.get(key).and_then(Value::as_array).cloned().unwrap_or_default();
    let is_new = |key| matches!(&list(own, key)[..], [one] if !list(base, key).contains(one));
    let (mut lost, mut is_suspect) = (Vec::new(), own.len() == 1 && own.keys().all(is_new));
    for key in base.keys() {
        let (kept, inherited) = (list(own, key), list(base, key));
        let dropped = inherited.iter().filter(|feature| !kept.contains(feature)).count();
        if dropped > 0 {
            lost.push(format!("{dropped} of `{key}`"));
            is_suspect |= !own.contains_key(key);
        }
    }
    (is_suspect && !lost.is_empty()).then(|| {
        format!(
            "these features replace all inherited ones, which drops {}\n  \
             hint: to add to the inherited features, write `{ADD_FEATURES}` in place of `{FEATURES}`",
            lost.join(" and ")
        )
    })
}

/// A warning if `own` lists a single input of a network, which replaces all those of `base`.
fn dropped_inputs(own: &Table, base: &Table) -> Option<String> {
    let count = |table: &Table| Some(table.get(NETWORK)?.get(INPUTS[0])?.as_array()?.len());
    let inherited = count(base).filter(|&inherited| inherited > 1 && count(own) == Some(1))?;
    Some(format!(
        "this input replaces all {inherited} inherited ones\n  \
         hint: to add to the inherited inputs, write `{}` in place of `{}`",
        INPUTS[1], INPUTS[0]
    ))
}
