use std::collections::BTreeMap;
use std::path::Path;

use kifuforge_arena::Shard;
use kifuforge_dataset::Dataset;
use kifuforge_game::Game;
use serde_json::Value;

use super::error::GenerateError;
use super::origin::Origin;

/// The dataset of one whole run, from the files of all its shards in any order.
///
/// A shard that is missing, doubled or of another job is refused.
pub fn merge<G: Game>(paths: &[impl AsRef<Path>]) -> Result<Dataset<G>, GenerateError> {
    let refusal = |reason: String| Err(GenerateError::Shards(reason));
    let mut shards: BTreeMap<u64, (&Path, Dataset<G>)> = BTreeMap::new();
    let mut first: Option<(&Path, Origin)> = None;
    for path in paths.iter().map(AsRef::as_ref) {
        let (dataset, name) = (Dataset::load(path)?, path.display());
        let is_whole = |origin: &Origin| origin.indices().count() as u64 == dataset.entries();
        let Some(origin) = Origin::of(&dataset).filter(is_whole) else {
            return refusal(format!(
                "{name} is no shard of `selfplay` or `label`\n  \
                 hint: `ingest` joins any datasets, and `train` takes several"
            ));
        };
        let (first_path, model) = first.get_or_insert_with(|| (path, origin.clone()));
        if let Some(what) = difference(model, &origin) {
            let first_name = first_path.display();
            return refusal(format!(
                "{first_name} and {name} are of different runs: they differ in {what}"
            ));
        }
        if let Some((twin, _)) = shards.insert(origin.shard.index(), (path, dataset)) {
            return refusal(format!(
                "shard {} is there twice: {} and {name}",
                origin.shard,
                twin.display()
            ));
        }
    }

    let Some((_, origin)) = first else { return refusal("there are no shards".to_owned()) };
    let count = origin.shard.count();
    if let Some(missing) = (0..count).find(|index| !shards.contains_key(index)) {
        let found = shards.len();
        return refusal(format!("shard {missing}/{count} is missing: found {found} of {count}"));
    }
    let mut whole = Origin { shard: Shard::WHOLE, ..origin }.empty_dataset();
    shards.into_values().for_each(|(_, shard)| whole.append(shard));
    Ok(whole)
}

/// The first thing in which two origins differ, other than the index of their shard.
fn difference(a: &Origin, b: &Origin) -> Option<String> {
    let counts = [("games", a.games, b.games), ("shards", a.shard.count(), b.shard.count())];
    let count = counts.into_iter().find(|(_, a, b)| a != b);
    let count = count.map(|(what, a, b)| format!("their number of {what}, {a} and {b}"));
    setting("settings", &a.job, &b.job).or(count)
}

/// The innermost setting in which the values of `name` differ.
fn setting(name: &str, a: &Value, b: &Value) -> Option<String> {
    if a.get("kind") != b.get("kind") {
        return setting("command", &a["kind"], &b["kind"]);
    }
    let mut inner = a.as_object().into_iter().flatten();
    let inner = inner.find_map(|(key, value)| setting(key, value, &b[key]));
    inner.or_else(|| (a != b).then(|| format!("their {name}, {a} and {b}")))
}
