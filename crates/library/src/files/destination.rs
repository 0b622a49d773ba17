//! Checks and locks what a job is to write, before the work that would fill it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use kifuforge_store::{Lock, check_writable, write_atomically};

use super::backup::Backup;
use super::kind::Kind;
use crate::context::Context;
use crate::error::{Error, Result};

/// A file that this job alone may write, until this is dropped.
pub(crate) struct Destination {
    path: PathBuf,
    context: Context,
    /// Whether the file that is there now may go without a backup.
    is_expendable: bool,
    _lock: Option<Lock>,
}

impl Destination {
    /// Fails if `path` cannot be written, if another run is writing it, if the job reads it as or
    /// in one of its `inputs`, or if it is of a [`Kind`] other than the `own` one.
    pub(crate) fn claim(
        path: &Path,
        own: Option<Kind>,
        inputs: &[PathBuf],
        context: &Context,
    ) -> Result<Destination> {
        let found = Kind::at(path);
        refuse_inputs(path, found, own, inputs)?;
        // Of the files that `export` writes, this one alone can be told.
        let is_own = |found| own.unwrap_or(Kind::Network) == found;
        if let Some(found) = found.filter(|&found| !is_own(found)) {
            let refusal = Error::usage(format!("{} is {found}", path.display()));
            return Err(refusal.hint("write to another file, or delete it"));
        }
        check_writable(path)?;
        let _lock = is_plain(path).then(|| lock(path, own)).transpose()?;
        // A page only shows other files, so it can be made again.
        let is_page = matches!(found, Some(Kind::Report | Kind::Review));
        let is_expendable = context.overwrite || is_page || !is_plain(path);
        Ok(Destination { path: path.to_owned(), context: context.clone(), is_expendable, _lock })
    }

    /// [`Destination::claim`], for a job that need not have an output.
    pub(crate) fn claim_if(
        path: &Option<PathBuf>,
        own: Option<Kind>,
        inputs: &[PathBuf],
        context: &Context,
    ) -> Result<Option<Destination>> {
        path.as_ref().map(|path| Destination::claim(path, own, inputs, context)).transpose()
    }

    /// Says whether the new file will hold all that the present one does.
    pub(crate) fn growing(mut self, grows: bool) -> Destination {
        self.is_expendable |= grows;
        self
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Lets `save` replace the file. If that loses anything, the old file is kept beside it.
    pub(crate) fn replace<T>(&self, save: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let backup = self.back_up()?;
        let saved = save(&self.path);
        self.settle(backup);
        saved
    }

    /// Replaces the file by what `write` writes, all at once or not at all.
    pub(crate) fn write(
        &self,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.replace(|path| Ok(write_atomically(path, write)?))
    }

    fn back_up(&self) -> Result<Option<Backup>> {
        if self.is_expendable {
            return Ok(None);
        }
        Backup::of(&self.path).map_err(|cause| {
            let failure = Error::from(cause).at(format!("cannot keep {}", self.path.display()));
            failure.hint("write to another file, or add --overwrite")
        })
    }

    fn settle(&self, backup: Option<Backup>) {
        if let Some(kept) = backup.filter(|backup| !backup.remove_if_needless()) {
            let (name, kept) = (self.path.display(), kept.path.display());
            self.context.warn(format_args!("replaced {name}; the old file is kept as {kept}"));
        }
    }
}

fn refuse_inputs(
    path: &Path,
    found: Option<Kind>,
    own: Option<Kind>,
    inputs: &[PathBuf],
) -> Result<()> {
    let (name, place) = (path.display(), place_of(path));
    let is_read = match (found, own) {
        (Some(found), _) => matches!(found, Kind::Dataset | Kind::Records(_)),
        // An earlier output of these cannot be told from any other file.
        (None, None | Some(Kind::Records(_))) => false,
        // Such as WTHOR's names, which the games beside them need.
        (None, Some(_)) => path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0),
    };
    // Resolving thousands of paths takes long, and a new file can only clash by its name.
    let exists = path.exists();
    for input in inputs.iter().filter(|input| exists || input.file_name() == path.file_name()) {
        if place == place_of(input) {
            let refusal = Error::usage(format!("{name} is an input too"));
            return Err(refusal.hint("write to another file"));
        }
        if is_read && lies_in(input, path) {
            let refusal = Error::usage(format!("{name} is an input too, with its folder"));
            return Err(refusal.hint(format!("write outside of {}, or delete it", input.display())));
        }
    }
    Ok(())
}

fn lock(path: &Path, own: Option<Kind>) -> Result<Lock, Error> {
    // An engine that learns holds its book for a moment only.
    if own == Some(Kind::Book) {
        return Ok(Lock::wait(path)?);
    }
    Lock::try_take(path)?.ok_or_else(|| {
        let refusal = Error::new(format!("another run is writing {}", path.display()));
        refusal.hint("wait for it to end, or write to another file")
    })
}

/// Fails if `path` is a device or a pipe, for a job that keeps more files beside it.
pub(crate) fn check_plain(path: &Path) -> Result<()> {
    if is_plain(path) || path.is_dir() {
        return Ok(());
    }
    let refusal = Error::usage(format!("{} is not a plain file", path.display()));
    Err(refusal.hint("this command keeps its progress in files beside its output"))
}

/// Fails if anything but its `own` kind is at a `path` that the user has not named.
pub(crate) fn check_unnamed(path: &Path, own: Kind) -> Result<()> {
    if !path.exists() || Kind::by_magic(path) == Some(own) {
        return Ok(());
    }
    let refusal = Error::usage(format!("{} would be replaced by {own}", path.display()));
    Err(refusal.hint("move it away, or name another output"))
}

/// Fails if a file is where a folder is to be filled.
pub(crate) fn check_folder(path: &Path) -> Result<()> {
    if !path.exists() || path.is_dir() {
        return Ok(());
    }
    let found = Kind::at(path).map_or("a file".to_owned(), |kind| kind.to_string());
    let refusal = Error::usage(format!("{} is {found}, not a folder", path.display()));
    Err(refusal.hint("name the folder to write to"))
}

/// Whether `path` is `input`, or somewhere within it.
pub(crate) fn lies_in(input: &Path, path: &Path) -> bool {
    place_of(path).starts_with(place_of(input))
}

/// Whether `path` is an ordinary file, or will be one. `/dev/stdout` is none, wherever it leads.
pub(crate) fn is_plain(path: &Path) -> bool {
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|own| path.starts_with(own));
    !is_stream && (path.is_file() || !path.exists())
}

fn place_of(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
