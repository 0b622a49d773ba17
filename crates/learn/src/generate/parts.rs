//! The finished games of an unfinished job: small datasets in a folder beside its output, each
//! named for the number of games before it.

use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_dataset::Dataset;
use kifuforge_game::Game;
use kifuforge_store::FileError;

use super::GenerateError;
use super::origin::Origin;

pub(super) struct Parts {
    folder: PathBuf,
}

impl Parts {
    pub(super) fn beside(output: &Path) -> Parts {
        Parts { folder: output.with_added_extension("parts") }
    }

    /// All games that earlier runs of the job have finished.
    pub(super) fn load<G: Game>(&self, origin: &Origin) -> Result<Dataset<G>, GenerateError> {
        let mut games = origin.empty_dataset();
        while self.path(games.len()).exists() {
            let part = Dataset::load(&self.path(games.len()))?;
            if part.origin != games.origin || part.is_empty() {
                return Err(GenerateError::ForeignParts(self.folder.clone()));
            }
            games.append(part);
        }
        Ok(games)
    }

    /// Keeps `part`, which follows so many games.
    pub(super) fn add<G: Game>(&self, before: usize, part: &Dataset<G>) -> Result<(), FileError> {
        fs::create_dir_all(&self.folder).map_err(FileError::writing(&self.folder))?;
        part.save(&self.path(before))
    }

    /// Clears up once the output is safe. What cannot be removed only takes room.
    pub(super) fn remove(&self) {
        let _ = fs::remove_dir_all(&self.folder);
    }

    fn path(&self, before: usize) -> PathBuf {
        self.folder.join(format!("{before:010}.kfd"))
    }
}
