//! Writes games in the format that the name of their file asks for.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kifuforge_dataset::Dataset;
use kifuforge_game::Record;
use kifuforge_records::WriteError;

use crate::destination::{self, Kind};
use crate::games::Kit;

/// The formats with a game to a line, of which each game has one.
const LINE_FORMATS: [&str; 2] = ["transcript", "usi"];

/// Fails if [`save`] could not write `path`, or would replace something `precious`.
pub(crate) fn check(path: &Path, precious: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    destination::check(path, (extension_of(path) == "kfd").then_some(Kind::Dataset), precious)
}

/// Writes `records` atomically. An extension that names no format gets a game to a line.
pub(crate) fn save<K: Kit>(records: &[Record<K>], path: &Path) -> Result<()> {
    let extension = extension_of(path);
    if extension == "kfd" {
        let mut dataset = Dataset::new();
        records.iter().for_each(|record| dataset.push(record));
        return Ok(dataset.save(path)?);
    }
    let format = match &*extension {
        "wtb" => "wthor",
        "kifu" => "kif",
        other => other,
    };
    Ok(kifuforge_store::write_atomically(path, |out| write(records, Some(format), out))?)
}

/// Writes `records` in `format` if the game has that, and otherwise a game to a line.
pub(crate) fn write<K: Kit>(
    records: &[Record<K>],
    format: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let formats = K::formats();
    let known =
        format.into_iter().chain(LINE_FORMATS).find(|name| formats.writable().contains(name));
    let writer = known.and_then(|name| formats.writer(name, out));
    let mut writer = writer.ok_or_else(|| io::Error::other("the game has no format for it"))?;
    for record in records {
        writer.write(record).map_err(|error| match error {
            WriteError::Io(cause) => cause,
            unfit => io::Error::other(unfit),
        })?;
    }
    writer.finish().map(drop)
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
