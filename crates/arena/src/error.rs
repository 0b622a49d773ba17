use std::path::PathBuf;

use kifuforge_store::FileError;

use crate::Fault;

/// Why a measurement could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The settings make no sense.
    #[error("{0}")]
    Settings(String),
    /// A player cannot go on.
    #[error("{name} {fault}")]
    #[non_exhaustive]
    Player {
        /// Its name.
        name: String,
        /// What went wrong.
        fault: Fault,
    },
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A log is that of another match.
    #[error(
        "{} is the log of another match: {difference}\n  \
         hint: repeat its command to resume it, or name a new log",
        path.display()
    )]
    #[non_exhaustive]
    OtherMatch {
        /// The log.
        path: PathBuf,
        /// The first setting that differs.
        difference: String,
    },
    /// Another process is writing the log.
    #[error("{} is in use by a match that is still running", .0.display())]
    LogInUse(PathBuf),
    /// The logs are not the shards of one whole match.
    #[error("cannot merge: {0}")]
    Shards(String),
    /// The champion does not load, so nothing can be measured against it.
    #[error(
        "the champion is unusable: {0}\n  hint: restore its file, or roll back to the one before"
    )]
    DamagedChampion(FileError),
    /// A rollback found no champion to go back to.
    #[error("{} has no earlier champion to go back to", .0.display())]
    NoEarlierChampion(PathBuf),
    /// The work was stopped before it had a result.
    #[error("interrupted")]
    Interrupted,
}

impl ArenaError {
    pub(crate) fn settings(reason: impl Into<String>) -> ArenaError {
        ArenaError::Settings(reason.into())
    }
}
