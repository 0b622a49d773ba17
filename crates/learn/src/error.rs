use std::path::PathBuf;

use kifuforge_dataset::{SplitError, TeachersError};
use kifuforge_store::{FileError, FormatError};

/// Why a training gave no model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// It was asked to stop. If it had a checkpoint, the same training goes on from there.
    #[error("training was interrupted")]
    Interrupted,
    /// The weights or their gradients grew without bound.
    #[error(
        "training diverged at position {positions}: {symptom}\n  \
         hint: lower `rate` under [optimiser] in the recipe, or any very large weight of a source \
         or a term"
    )]
    #[non_exhaustive]
    Diverged {
        /// How many positions it had learned from.
        positions: u64,
        /// How that showed.
        symptom: &'static str,
    },
    /// No position has a choice of moves or a label that the recipe would use.
    #[error(
        "the inputs hold nothing to learn from with this recipe\n  \
         hint: its [comparison] needs a teacher's moves, and its [value] needs scores or results"
    )]
    NothingToLearn,
    /// The checkpoint is that of other games, another recipe, seed or starting model.
    #[error(
        "{} is the checkpoint of a run with other games, another recipe, seed or starting model\n  \
         hint: repeat that run's command to resume it, or delete the file to start afresh",
        .0.display()
    )]
    ForeignCheckpoint(PathBuf),
    /// The recipe's features are not usable.
    #[error("the recipe's features: {0}")]
    Features(FormatError),
    /// The recipe has both features and a network, and there is no model to start from.
    #[error(
        "the recipe has both [features] and a [network], and one training learns only one of them\n  \
         hint: train the features first, and give that model to the network's training as --init"
    )]
    FeaturesBesideNetwork,
    /// The choice of teachers does not fit the games.
    #[error(transparent)]
    Teachers(#[from] TeachersError),
    /// The games cannot be split as the recipe asks.
    #[error(transparent)]
    Split(#[from] SplitError),
    /// The checkpoint could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
}
