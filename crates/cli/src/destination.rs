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

/// Fails if `path` cannot be written, is one of the `precious` files that the command uses, or is
/// of a [`Kind`] other than the `own` one of what is to be written. Those are slips.
pub(crate) fn check(
    path: &Path,
    own: impl Into<Option<Kind>>,
    precious: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let (name, own) = (path.display(), own.into());
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if precious.into_iter().any(|other| place(other.as_ref()) == place(path)) {
        bail!(Usage(format!("{name} is an input too\n  hint: write to another file")));
    }
    if let Some(found) = Kind::at(path).filter(|&found| Some(found) != own) {
        let found = found.name();
        bail!(Usage(format!("{name} is {found}\n  hint: write to another file, or delete it")));
    }
    Ok(kifuforge_store::check_writable(path)?)
}
