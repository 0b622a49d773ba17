use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use kifuforge_game::Record;
use kifuforge_records::Input;

use crate::games::Kit;

/// Refuses a file that is not empty, unless it is one of those that hold this game.
pub(super) fn spare(file: &Path, own: &[PathBuf]) -> Result<()> {
    let is_same = |other: &PathBuf| other.canonicalize().ok() == file.canonicalize().ok();
    let has_content = file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    if has_content && !own.iter().any(is_same) {
        bail!("{} exists already\n  hint: choose another name, or --load it", file.display());
    }
    Ok(())
}

/// The one game in `file`.
pub(super) fn load<K: Kit>(file: &Path) -> Result<Record<K>> {
    let read = K::formats().read_all(Input::open(file)?)?;
    if let Some(reject) = read.rejects.first() {
        bail!("{reject}");
    }
    match <[_; 1]>::try_from(read.games) {
        Ok([game]) => Ok(game),
        Err(games) => bail!(
            "{} holds {} games, not one\n  \
             hint: `convert --to transcript` lists them, and --moves takes one",
            file.display(),
            games.len()
        ),
    }
}
