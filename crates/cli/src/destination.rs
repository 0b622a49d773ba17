//! Checks what a command is to write, before the work that would fill it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::exit::Usage;
use crate::kinds::Kind;
use crate::output;

/// Fails if `path` cannot be written, if the command reads it as or in one of its `inputs`, or if
/// it is of a [`Kind`] other than the `own` one of what is to be written. Those are slips.
///
/// If `path` is standard output, that is kept clear of all else from now on.
pub(crate) fn check(
    path: &Path,
    own: impl Into<Option<Kind>>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let (name, own, found) = (path.display(), own.into(), Kind::at(path));
    let has_games = matches!(found, Some(Kind::Dataset | Kind::Records(_)));
    for input in inputs {
        let input = input.as_ref();
        if place_of(path) == place_of(input) {
            bail!(Usage(format!("{name} is an input too\n  hint: write to another file")));
        }
        if has_games && lies_in(input, path) {
            let hint = format!("write outside of {}, or delete it", input.display());
            bail!(Usage(format!("{name} is an input too, with its folder\n  hint: {hint}")));
        }
    }
    if let Some(found) = found.filter(|&found| Some(found) != own) {
        bail!(Usage(format!("{name} is {found}\n  hint: write to another file, or delete it")));
    }
    if is_standard_output(path) {
        output::give_way();
    }
    Ok(kifuforge_store::check_writable(path)?)
}

/// Fails if `path` is a device or a pipe, for a command that keeps more files beside it.
pub(crate) fn check_plain(path: &Path) -> Result<()> {
    if is_standard_output(path) || (path.exists() && !path.is_file() && !path.is_dir()) {
        let hint = "this command keeps its progress in files beside its output";
        bail!(Usage(format!("{} is not a plain file\n  hint: {hint}", path.display())));
    }
    Ok(())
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

/// Whether `path` is somewhere within `folder`.
pub(crate) fn lies_in(folder: &Path, path: &Path) -> bool {
    folder.is_dir() && place_of(path).starts_with(place_of(folder))
}

fn is_standard_output(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

fn place_of(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
