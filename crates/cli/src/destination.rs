//! Checks what a command is to write, before the work that would fill it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::exit::Usage;
use crate::kinds::Kind;

/// Fails if `path` cannot be written, if the command reads it as or in one of its `inputs`, or if
/// it is of a [`Kind`] other than the `own` one of what is to be written. Those are slips.
pub(crate) fn check(
    path: &Path,
    own: impl Into<Option<Kind>>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let (name, own, found, place) = (path.display(), own.into(), Kind::at(path), place_of(path));
    let has_games = matches!(found, Some(Kind::Dataset | Kind::Records(_)));
    let reads_it = |input: PathBuf| place == input || (has_games && place.starts_with(input));
    if inputs.into_iter().map(|input| place_of(input.as_ref())).any(reads_it) {
        bail!(Usage(format!("{name} is an input too\n  hint: write to another file")));
    }
    if let Some(found) = found.filter(|&found| Some(found) != own) {
        bail!(Usage(format!("{name} is {found}\n  hint: write to another file, or delete it")));
    }
    Ok(kifuforge_store::check_writable(path)?)
}

/// Fails if anything but its `own` kind is at a `path` that the user has not named.
pub(crate) fn check_unnamed(path: &Path, own: Kind) -> Result<()> {
    if path.exists() && Kind::by_magic(path) != Some(own) {
        let name = path.display();
        bail!(Usage(format!(
            "{name} would be replaced by {own}\n  hint: move it away, or name another output"
        )));
    }
    Ok(())
}

/// Fails if a file is where a folder is to be filled.
pub(crate) fn check_folder(path: &Path) -> Result<()> {
    if path.exists() && !path.is_dir() {
        let found = Kind::at(path).map_or("a file".to_owned(), |kind| kind.to_string());
        let name = path.display();
        bail!(Usage(format!(
            "{name} is {found}, not a folder\n  hint: name the folder to write to"
        )));
    }
    Ok(())
}

fn place_of(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
