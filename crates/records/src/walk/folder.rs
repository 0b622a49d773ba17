use std::collections::HashSet;
use std::path::Path;

use walkdir::WalkDir;

use super::unpack;
use super::visitor::Visitor;
use crate::error::{Halt, Reading};
use crate::{Fault, limits};

const READ_BEFORE: &str = "skipped: it leads to a folder that was read before";

/// Reads the files in and below `root`, in the order of their paths.
pub(super) fn walk(root: &Path, visitor: &mut dyn Visitor) -> Reading {
    let mut visited = HashSet::new();
    let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let (path, depth) = match &entry {
            Ok(entry) => (entry.path().to_owned(), entry.depth()),
            Err(error) => (error.path().unwrap_or(root).to_owned(), error.depth()),
        };
        let (name, own_name) = (path.to_string_lossy(), path.file_name().unwrap_or_default());
        let own_name = if depth == 0 { "".into() } else { own_name.to_string_lossy() };
        let is_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
        let read = match entry {
            _ if is_own_file(&own_name) => Ok(()),
            _ if own_name.starts_with('.') => visitor.warn(&name, "skipped: it is hidden"),
            Ok(_) if is_folder && depth >= limits::FOLDER_DEPTH => {
                Err(Halt::Refused(Fault::too_deep("folders", limits::FOLDER_DEPTH)))
            }
            Ok(_) if is_folder => match path.canonicalize().map(|real| visited.insert(real)) {
                Ok(true) => continue,
                Ok(false) => visitor.warn(&name, READ_BEFORE),
                Err(error) => Err(error.into()),
            },
            Ok(entry) if entry.file_type().is_file() => unpack::file(&path, depth, visitor),
            Err(error) if path.exists() => match error.into_io_error() {
                Some(error) if depth == 0 => return Err(Halt::Io(error)),
                Some(error) => Err(Halt::Io(error)),
                None => visitor.warn(&name, READ_BEFORE),
            },
            _ => visitor.skip_special(&name),
        };
        if is_folder {
            entries.skip_current_dir();
        }
        visitor.carry_on(&name, read)?;
    }
    Ok(())
}

/// Whether `name` is that of a lock, of an output that is being written, or of a replaced output
/// that is kept as `NAME.~N~`.
fn is_own_file(name: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|sign| sign.is_ascii_digit());
    let backup = name.strip_suffix('~').and_then(|name| name.rsplit_once(".~"));
    backup.is_some_and(|(_, number)| is_number(number))
        || (name.starts_with('.') && name.contains(".kifuforge-"))
}
