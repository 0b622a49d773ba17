//! Keeps a file that is about to be replaced, as `NAME.~1~`, `NAME.~2~` and so on.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// The earlier content of a file, under another name.
pub(super) struct Backup {
    original: PathBuf,
    pub(super) path: PathBuf,
}

impl Backup {
    /// Keeps the file at `path`, if it has any content. A link to it costs neither time nor space.
    pub(super) fn of(path: &Path) -> io::Result<Option<Backup>> {
        if !path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Ok(None);
        }
        let original = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        let numbered = |number: u64| original.with_added_extension(format!("~{number}~"));
        let taken = (1..).take_while(|&number| numbered(number).symlink_metadata().is_ok()).count();
        let (last, next) = (numbered(taken as u64), numbered(taken as u64 + 1));
        // A run that was killed has left the same backup already.
        if taken > 0 && begins_with(&last, &original) && begins_with(&original, &last) {
            return Ok(Some(Backup { original, path: last }));
        }
        fs::hard_link(&original, &next).or_else(|_| fs::copy(&original, &next).map(drop))?;
        Ok(Some(Backup { original, path: next }))
    }

    /// Removes the backup if the file still has all of it, and says whether it did.
    pub(super) fn remove_if_needless(&self) -> bool {
        begins_with(&self.original, &self.path) && fs::remove_file(&self.path).is_ok()
    }
}

/// Whether the file `whole` begins with all the bytes of the file `part`.
fn begins_with(whole: &Path, part: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let (mut whole, mut part) = (File::open(whole)?, BufReader::new(File::open(part)?));
        let mut found = Vec::new();
        while let wanted @ [_, ..] = part.fill_buf()? {
            found.resize(wanted.len(), 0);
            whole.read_exact(&mut found)?;
            if found != wanted {
                return Ok(false);
            }
            part.consume(found.len());
        }
        Ok(true)
    };
    compare().unwrap_or(false)
}
