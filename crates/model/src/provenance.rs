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
    /// The seed of its training.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The version of kifuforge that trained it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// What was measured on held-out games at the end of training, by name.
    pub metrics: BTreeMap<String, f64>,
}

/// A dataset that a model was trained on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The hash of its games and scored positions. In a model without a `version` it covers the
    /// names of their sources too.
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

/// The files that a model was trained from. They are kept beside the model, so that its checksum
/// does not depend on their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrainingFiles {
    /// The path of each input as it was given, with the hash of its bytes unless it was a pipe.
    pub inputs: Vec<(String, Option<Digest>)>,
    /// The name of the model that the training started from.
    pub init: Option<String>,
}
