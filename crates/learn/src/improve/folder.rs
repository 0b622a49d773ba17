//! The files of a run, and which of them it may remove.

use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_store::{Digest, FileError, Lock};
use serde::{Deserialize, Serialize};

use super::error::{ImproveError, WORK};
use super::journal;
use crate::json;

pub(super) const GAMES: &str = "games.kfd";
pub(super) const CHECKPOINT: &str = "training.kfc";
pub(super) const METRICS: &str = "metrics.json";
pub(super) const MATCH_LOG: &str = "match.jsonl";
/// It is written first and removed last, so the other files are a run's own only while it exists.
const TASK: &str = "task.json";
const WORK_FILES: [&str; 5] = [GAMES, CHECKPOINT, METRICS, MATCH_LOG, TASK];

/// What is fixed when a generation begins, so that every later run makes the same one.
#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub(super) number: usize,
    pub(super) games: u64,
    /// The journal's seconds at its beginning.
    pub(super) began: f64,
    /// The champion at its beginning. Older files lack it, and mean the journal's.
    pub(super) teacher: Option<Digest>,
    /// The hash of all else that it depends on.
    pub(super) settings: Digest,
}

/// The folder of a run, locked against every other run, whatever its game.
pub(super) struct Folder<'a> {
    path: &'a Path,
    _lock: Lock,
}

impl<'a> Folder<'a> {
    /// Takes the lock, and calls `on_wait` first if another run has it.
    pub(super) fn lock(path: &'a Path, on_wait: &mut dyn FnMut()) -> Result<Self, FileError> {
        fs::create_dir_all(path).map_err(FileError::writing(path))?;
        let journal = path.join(journal::FILE);
        let wait = || {
            on_wait();
            Lock::wait(&journal)
        };
        Ok(Folder { path, _lock: Lock::try_take(&journal)?.map_or_else(wait, Ok)? })
    }

    pub(super) fn model(&self, generation: usize) -> PathBuf {
        self.path.join(format!("generation-{generation}.kfm"))
    }

    pub(super) fn work(&self, name: &str) -> PathBuf {
        self.path.join(WORK).join(name)
    }

    /// Fails if the folder for unfinished work has files before the first run.
    pub(super) fn check_unused(&self) -> Result<(), ImproveError> {
        let work = self.path.join(WORK);
        let is_used = fs::read_dir(&work).is_ok_and(|mut entries| entries.next().is_some());
        if is_used { Err(ImproveError::Occupied(work)) } else { Ok(()) }
    }

    pub(super) fn task(&self) -> Result<Option<Task>, FileError> {
        let path = self.work(TASK);
        path.exists().then(|| json::read(&path)).transpose()
    }

    /// Saves `task`, unless a file already has one of the names that its generation needs.
    pub(super) fn begin(&self, task: &Task) -> Result<(), ImproveError> {
        let needed = WORK_FILES.iter().map(|name| self.work(name));
        if let Some(path) = needed.chain([self.model(task.number)]).find(|path| path.exists()) {
            return Err(ImproveError::ForeignFile(path));
        }
        let work = self.path.join(WORK);
        fs::create_dir_all(&work).map_err(FileError::writing(&work))?;
        Ok(json::write(&self.work(TASK), task)?)
    }

    /// Removes the work files of the last task, and their folder unless the user has files in it.
    pub(super) fn clear_work(&self) -> Result<(), FileError> {
        if self.work(TASK).exists() {
            WORK_FILES.iter().try_for_each(|name| remove(&self.work(name)))?;
            let _ = fs::remove_dir(self.path.join(WORK));
        }
        Ok(())
    }
}

/// Removes the file at `path`, if there is one.
pub(super) fn remove(path: &Path) -> Result<(), FileError> {
    if path.exists() { fs::remove_file(path).map_err(FileError::writing(path)) } else { Ok(()) }
}
