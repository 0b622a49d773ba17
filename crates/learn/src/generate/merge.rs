use std::collections::BTreeMap;
use std::path::Path;

use kifuforge_arena::Shard;
use kifuforge_dataset::Dataset;
use kifuforge_game::Game;

use super::GenerateError;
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
        let is_whole = |origin: &Origin| origin.indices().count() == dataset.len();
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
        return refusal(format!(
            "shard {missing}/{count} is missing: only {found} of {count} are there"
        ));
    }
    let mut whole = Origin { shard: Shard::WHOLE, ..origin }.empty_dataset();
    shards.into_values().for_each(|(_, shard)| whole.append(shard));
    Ok(whole)
}

/// The first thing in which two origins differ, other than the index of their shard.
fn difference(a: &Origin, b: &Origin) -> Option<String> {
    if a.games != b.games {
        return Some("their number of games".to_owned());
    }
    if a.shard.count() != b.shard.count() {
        return Some("their number of shards".to_owned());
    }
    let mut keys = a.job.as_object().into_iter().flatten();
    let key = keys.find(|&(key, value)| b.job.get(key) != Some(value));
    (a.job != b.job).then(|| format!("their {}", key.map_or("settings", |(key, _)| key)))
}
