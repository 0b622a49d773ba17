use std::collections::BTreeMap;

use kifuforge_store::Digest;
use serde::{Deserialize, Serialize};

/// Where a model came from. It has no times and no paths, so that equal runs give equal files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Provenance {
    /// The whole recipe that it was trained by, in TOML.
    pub recipe: Option<String>,
    /// The games that it was trained on.
    pub inputs: Vec<Input>,
    /// The model that its training started from.
    pub init: Option<Digest>,
    /// What was measured on held-out games at the end of training, by name.
    pub metrics: BTreeMap<String, f64>,
}

/// A dataset that a model was trained on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// Its checksum, which covers its games, their sources and its origin.
    pub digest: Digest,
    /// How many games it has.
    pub games: u64,
    /// How many positions it has.
    pub positions: u64,
}

impl Input {
    /// An input from its parts.
    pub fn new(digest: Digest, games: u64, positions: u64) -> Input {
        Input { digest, games, positions }
    }
}
