//! Writes games in the format that the name of their file asks for.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kifuforge_dataset::Dataset;
use kifuforge_game::Record;
use kifuforge_records::WriteError;

use crate::destination;
use crate::games::Kit;
use crate::kinds::Kind;

/// The format with a game to a line, which every game has.
pub(crate) const LINES: &str = "transcript";
const DATASET: &str = "dataset";

/// Fails if [`save`] could not write `path`, or would replace an input or a file of another kind.
pub(crate) fn check<K: Kit>(
    path: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let is_dataset = format_of::<K>(path) == DATASET;
    destination::check(
        path,
        if is_dataset { Some(Kind::Dataset) } else { Kind::records::<K>() },
        inputs,
    )
}

/// Writes `records` atomically, in the format that [`format_of`] names.
pub(crate) fn save<K: Kit>(records: &[Record<K>], path: &Path) -> Result<()> {
    Ok(match format_of::<K>(path) {
        DATASET => Dataset::from_iter(records.iter().cloned()).save(path),
        format => kifuforge_store::write_atomically(path, |out| write(records, format, out)),
    }?)
}

/// The format that the extension of `path` names, or else a game to a line.
pub(crate) fn format_of<K: Kit>(path: &Path) -> &'static str {
    named_format::<K>(path).unwrap_or(LINES)
}

/// The format that the extension of `path` names, if any.
pub(crate) fn named_format<K: Kit>(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    let named = match &*extension {
        "kfd" => return Some(DATASET),
        "wtb" => "wthor",
        "kifu" => "kif",
        other => other,
    };
    K::formats().writable().into_iter().find(|&format| format == named)
}

/// Writes `records` in one of the game's formats.
pub(crate) fn write<K: Kit>(
    records: &[Record<K>],
    format: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let writer = K::formats().writer(format, out);
    let mut writer = writer.ok_or_else(|| io::Error::other("the game has no format for it"))?;
    for record in records {
        writer.write(record).map_err(|error| match error {
            WriteError::Io(cause) => cause,
            unfit => io::Error::other(unfit),
        })?;
    }
    writer.finish().map(drop)
}
