//! How the recipes of several models differ.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use toml::{Table, Value};

use super::training::Training;
use crate::page::table;

/// Each key with its value as text.
type Settings = BTreeMap<String, String>;

/// A row for each key that is not the same for all models. Nothing, unless two have a recipe.
pub(super) fn section(runs: &[Training]) -> Markup {
    let known = Vec::from_iter(runs.iter().filter_map(|run| Some((run.name, settings(run)?))));
    let keys = BTreeSet::from_iter(known.iter().flat_map(|(_, settings)| settings.keys()));
    let differs = |key: &&String| known.iter().any(|run| run.1.get(*key) != known[0].1.get(*key));
    let rows = html! {
        @for key in keys.into_iter().filter(differs) {
            tr {
                th { code { (key) } }
                @for (_, settings) in &known { td { (settings.get(key).map_or("–", String::as_str)) } }
            }
        }
    };
    let headings = Vec::from_iter(["key"].into_iter().chain(known.iter().map(|&(name, _)| name)));
    html! {
        @if known.len() > 1 {
            section #differences {
                h2 { "How the recipes differ" }
                @if rows.0.is_empty() {
                    p.note { "They have the same recipe, data, seed and starting model." }
                } @else {
                    (table(&headings, rows))
                }
            }
        }
    }
}

/// The recipe of `run`, and what else decides its weights.
fn settings(run: &Training) -> Option<Settings> {
    let (provenance, mut settings) = (run.provenance, Settings::new());
    for (key, value) in provenance.recipe.as_ref()?.parse::<Table>().ok()? {
        add(key, value, &mut settings);
    }
    let others = [
        ("(data)", provenance.inputs.first().map(|input| input.digest.short())),
        ("(seed)", provenance.seed.map(|seed| seed.to_string())),
        ("(starting model)", provenance.init.map(|init| init.short())),
    ];
    settings.extend(others.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    Some(settings)
}

/// A list of names, or of tables with names, has a key for each, so that only what differs shows.
fn add(key: String, value: Value, settings: &mut Settings) {
    match value {
        Value::Table(table) => {
            table.into_iter().for_each(|(own, value)| add(format!("{key}.{own}"), value, settings));
        }
        Value::Array(items) if items.iter().all(|item| name_of(item).is_some()) => {
            for item in &items {
                let squares = item.get("squares").and_then(Value::as_str);
                let key = format!("{key}: {}", name_of(item).unwrap_or_default());
                settings.insert(key, squares.unwrap_or("yes").to_owned());
            }
        }
        Value::String(text) => _ = settings.insert(key, text),
        other => _ = settings.insert(key, other.to_string()),
    }
}

fn name_of(item: &Value) -> Option<&str> {
    item.get("name").or(item.get("kind")).unwrap_or(item).as_str()
}
