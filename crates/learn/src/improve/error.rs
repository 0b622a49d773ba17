use std::path::PathBuf;

use kifuforge_arena::ArenaError;
use kifuforge_store::FileError;

use crate::error::TrainError;
use crate::generate::GenerateError;

/// The folder of the unfinished generation. Deleting it loses that generation and no more.
pub(super) const WORK: &str = "work";

/// Why an [`crate::Improvement`] ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImproveError {
    /// It was asked to stop. The same job goes on from there.
    #[error("interrupted in generation {0}")]
    Interrupted(usize),
    /// The folder has an unfinished generation with other settings.
    #[error(
        "{} has an unfinished generation with other settings\n  \
         hint: repeat that run's command to finish it, or delete {}",
        .0.display(),
        .0.join(WORK).display()
    )]
    OtherSettings(PathBuf),
    /// The folder has generations that began with another model.
    #[error(
        "the generations in {} did not begin with this model\n  \
         hint: name no model to go on with them, or choose another folder",
        .0.display()
    )]
    OtherStart(PathBuf),
    /// The folder for the unfinished generation has files, though no run has begun.
    #[error("{} is not empty, and a run would clear it\n  hint: choose another folder", .0.display())]
    Occupied(PathBuf),
    /// A file that no run has made has a name that the run needs.
    #[error(
        "{} is not from this run, which needs that name\n  hint: move it, or choose another folder",
        .0.display()
    )]
    ForeignFile(PathBuf),
    /// Self-play failed.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// Training failed.
    #[error(transparent)]
    Train(#[from] TrainError),
    /// A match or the gate failed.
    #[error(transparent)]
    Arena(#[from] ArenaError),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
}
