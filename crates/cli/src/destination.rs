//! Checks a file that a command is to write, before the work that would fill it.

use std::path::Path;

use anyhow::{Result, bail};

use crate::exit::Usage;
use crate::inputs;

/// The program's own binary files, any of which may have taken hours to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Model,
    Dataset,
    Book,
    Checkpoint,
}

impl Kind {
    /// The kind of the file at `path`, if it is one of these.
    pub(crate) fn at(path: &Path) -> Option<Kind> {
        match inputs::magic(path).first_chunk()? {
            b"KIFUMODL" => Some(Kind::Model),
            b"KIFUDATA" => Some(Kind::Dataset),
            b"KIFUBOOK" => Some(Kind::Book),
            b"KIFUCKPT" => Some(Kind::Checkpoint),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Kind::Model => "a model",
            Kind::Dataset => "a dataset",
            Kind::Book => "an opening book",
            Kind::Checkpoint => "a checkpoint",
        }
    }
}

/// Fails if `path` is of a [`Kind`] other than the `own` one of what is to be written: a slip.
pub(crate) fn keep_other_kinds(path: &Path, own: Option<Kind>) -> Result<()> {
    if let Some(found) = Kind::at(path).filter(|&found| Some(found) != own) {
        let (path, name) = (path.display(), found.name());
        bail!(Usage(format!("{path} is {name}\n  hint: write to another file, or delete it")));
    }
    Ok(())
}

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
