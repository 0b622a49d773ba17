//! The finished games of an unfinished job: small datasets in a folder beside its output, each
//! named for the number of games and scored positions before it.

use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_dataset::Dataset;
use kifuforge_game::Game;
use kifuforge_store::{FileError, folder_of};

use super::error::GenerateError;
use super::origin::Origin;

pub(crate) struct Parts {
    folder: PathBuf,
}

impl Parts {
    pub(crate) fn beside(output: &Path) -> Parts {
        Parts { folder: output.with_added_extension("parts") }
    }

    /// All games that earlier runs of the job have finished.
    pub(super) fn load<G: Game>(&self, origin: &Origin) -> Result<Dataset<G>, GenerateError> {
        let mut games = origin.empty_dataset();
        games.scored.set_scratch_folder(folder_of(&self.folder));
        while self.path(games.entries()).exists() {
            let part = Dataset::load(&self.path(games.entries()))?;
            if part.origin != games.origin || part.entries() == 0 {
                return Err(GenerateError::ForeignParts(self.folder.clone()));
            }
            games.append(part);
            games.scored.spill()?;
        }
        Ok(games)
    }

    /// Saves `part`, which follows `before` games.
    pub(super) fn add<G: Game>(&self, before: u64, part: &Dataset<G>) -> Result<(), GenerateError> {
        fs::create_dir_all(&self.folder).map_err(FileError::writing(&self.folder))?;
        if self.path(before).exists() && !self.is_part_of::<G>(before, Origin::of(part).as_ref()) {
            return Err(GenerateError::ForeignParts(self.folder.clone()));
        }
        Ok(part.save(&self.path(before))?)
    }

    /// Removes the job's own parts once its output is safe, and then the folder if it is empty.
    /// What cannot be removed only takes room.
    pub(super) fn remove<G: Game>(&self, origin: &Origin) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().into_string().unwrap_or_default();
            let before = name.strip_suffix(".kfd").and_then(|digits| digits.parse().ok());
            let is_own = before.is_some_and(|before| {
                entry.path() == self.path(before) && self.is_part_of::<G>(before, Some(origin))
            });
            // A kill in the middle of an atomic write leaves one of these.
            let is_torn = name.starts_with(".kifuforge-") && name.ends_with(".tmp");
            if is_own || is_torn {
                let _ = fs::remove_file(entry.path());
            }
        }
        let _ = fs::remove_dir(&self.folder);
    }

    /// Removes the parts of whichever job was under way.
    pub(crate) fn abandon<G: Game>(&self) {
        if let Some(origin) = Dataset::<G>::load(&self.path(0)).ok().as_ref().and_then(Origin::of) {
            self.remove::<G>(&origin);
        }
    }

    fn is_part_of<G: Game>(&self, before: u64, origin: Option<&Origin>) -> bool {
        Dataset::<G>::load(&self.path(before))
            .is_ok_and(|part| Origin::of(&part).as_ref() == origin)
    }

    fn path(&self, before: u64) -> PathBuf {
        self.folder.join(format!("{before:010}.kfd"))
    }
}
