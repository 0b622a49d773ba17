use std::ops::Range;

use kifuforge_arena::Shard;
use kifuforge_dataset::Dataset;
use kifuforge_game::Game;
use serde::{Deserialize, Serialize};

/// What a generated dataset says of itself, as JSON in its header.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin {
    /// All that the games depend on. It is only ever compared.
    pub(super) job: serde_json::Value,
    /// The games of the whole job, and any scored positions, whose indices follow theirs.
    pub(super) games: u64,
    pub(super) shard: Shard,
}

impl Origin {
    pub(super) fn of<G: Game>(dataset: &Dataset<G>) -> Option<Origin> {
        serde_json::from_str(dataset.origin.as_deref()?).ok()
    }

    /// A dataset without games that has this origin.
    pub(super) fn empty_dataset<G: Game>(&self) -> Dataset<G> {
        let mut dataset = Dataset::new();
        dataset.origin = Some(serde_json::to_string(self).expect("an origin is plain data"));
        dataset
    }

    /// The indices of the shard's games. Shards in their order make up the whole job.
    pub(super) fn indices(&self) -> Range<u64> {
        let edge = |shard: u64| {
            (u128::from(self.games) * u128::from(shard) / u128::from(self.shard.count())) as u64
        };
        edge(self.shard.index())..edge(self.shard.index() + 1)
    }
}
