use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kifuforge_game::Record;
use kifuforge_records::Input;

use crate::games::Kit;

/// Writes `record` in the format that the file's name ends in, or else as a line of moves.
pub(super) fn save<K: Kit>(record: &Record<K>, file: &Path) -> Result<()> {
    let formats = K::formats();
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let named = formats.writer(if ending == "wtb" { "wthor" } else { &ending }, Vec::new());
    let plain = || ["transcript", "usi"].iter().find_map(|name| formats.writer(name, Vec::new()));
    let mut writer = named.or_else(plain).with_context(|| {
        format!("the file's name must end in one of {}", formats.writable().join(", "))
    })?;
    writer.write(record).with_context(|| format!("cannot write {}", file.display()))?;
    let bytes = writer.finish()?;
    Ok(kifuforge_store::write_atomically(file, |out| out.write_all(&bytes))?)
}

/// Refuses a file that exists, unless it is one of those that hold this game.
pub(super) fn spare(file: &Path, own: &[PathBuf]) -> Result<()> {
    let is_same = |other: &PathBuf| other.canonicalize().ok() == file.canonicalize().ok();
    if file.is_file() && !own.iter().any(is_same) {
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
        Err(games) => bail!("{} holds {} games, not one", file.display(), games.len()),
    }
}
