use std::collections::BTreeMap;
use std::path::Path;

use super::match_log::MatchLog;
use crate::{ArenaError, Plan, Shard};

impl MatchLog {
    /// The log of one whole run, from the logs of all its shards in any order.
    ///
    /// A shard that is missing, doubled, unfinished or from another match is refused.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<MatchLog, ArenaError> {
        let refuse = |reason: String| Err(ArenaError::Shards(reason));
        let load = |path| MatchLog::load(path).map(|log| (path.display(), log));
        let shards = paths.iter().map(AsRef::as_ref).map(load).collect::<Result<Vec<_>, _>>()?;
        let Some((first_path, first)) = shards.first() else {
            return refuse("no log was given".into());
        };
        let (plan, count) = (first.plan.clone(), first.plan.shard.count);

        let mut seen = BTreeMap::new();
        for (path, log) in &shards {
            let shard = log.plan.shard;
            let expected = Plan { shard: Shard { count, ..shard }, ..plan.clone() };
            if let Some(difference) = log.plan.difference(&expected) {
                return refuse(format!("{path} does not go with {first_path}: {difference}"));
            }
            if let Some(twin) = seen.insert(shard.index, path) {
                return refuse(format!("{twin} and {path} are both shard {shard}"));
            }
            if !log.is_complete() {
                let hint = "hint: repeat its command to finish it";
                return refuse(format!("{path}, shard {shard}, is unfinished\n  {hint}"));
            }
        }
        if let Some(index) = (0..count).find(|index| !seen.contains_key(index)) {
            return refuse(format!("shard {} is missing", Shard { index, count }));
        }

        let mut whole = MatchLog::new(Plan { shard: Shard::WHOLE, ..plan });
        let pairs = shards.into_iter().flat_map(|(_, log)| log.pairs.into_values());
        pairs.for_each(|pair| whole.insert(pair));
        Ok(whole)
    }
}
