use std::path::PathBuf;

use kifuforge_arena::Fault;
use kifuforge_store::FileError;

/// Why no dataset was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The work was asked to stop. The finished games are kept, and the same job goes on.
    #[error("interrupted after {done} of {total} {}", if *.total == 1 { "game" } else { "games" })]
    #[non_exhaustive]
    Interrupted {
        /// The games that are finished.
        done: u64,
        /// The games of the shard.
        total: u64,
    },
    /// The teacher gave no usable answer.
    #[error("the teacher {name} {cause}")]
    #[non_exhaustive]
    Teacher {
        /// What the teacher is called.
        name: String,
        /// What it did.
        cause: Fault,
    },
    /// The folder for unfinished games holds those of another job.
    #[error(
        "{} holds unfinished work of a run with other settings\n  \
         hint: repeat that run's command to finish it, or choose another output. If kifuforge was \
         upgraded since, also name the model that was its default then",
        .0.display()
    )]
    ForeignParts(PathBuf),
    /// The files to merge are not all the shards of one job.
    #[error("{0}")]
    Shards(String),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
}
