//! Checks a file that a command is to write, before the work that would fill it.

use std::path::Path;

use anyhow::{Result, bail};

use crate::exit::Usage;

/// Fails if `path` cannot be written, or is one of the `precious` files that the command uses.
pub(crate) fn check(path: &Path, precious: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    spare(path, precious)?;
    Ok(kifuforge_store::check_writable(path)?)
}

/// Fails if `path` is one of the `precious` files.
pub(crate) fn spare(path: &Path, precious: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if precious.into_iter().any(|other| place(other.as_ref()) == place(path)) {
        let path = path.display();
        bail!(Usage(format!("{path} is an input too\n  hint: write to another file")));
    }
    Ok(())
}
