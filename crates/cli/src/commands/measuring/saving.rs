//! Writes games in the format that the name of their file asks for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use kifuforge_dataset::Dataset;
use kifuforge_game::Record;
use kifuforge_records::WriteError;

use crate::exit::Usage;
use crate::games::Kit;

/// The formats with a game to a line, of which each game has one.
const LINE_FORMATS: [&str; 2] = ["transcript", "usi"];

/// Writes `records` atomically. An extension that names no format gets a game to a line.
pub(super) fn save<K: Kit>(records: &[Record<K>], path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "kfd" {
        let mut dataset = Dataset::new();
        records.iter().for_each(|record| dataset.push(record));
        return Ok(dataset.save(path)?);
    }
    let format = if extension == "wtb" { "wthor" } else { &extension };
    Ok(kifuforge_store::write_atomically(path, |out| write(records, Some(format), out))?)
}

/// Writes `records` in `format` if the game has that, and otherwise a game to a line.
pub(super) fn write<K: Kit>(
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

/// Fails before long work if `path` cannot be written, or is one of the `precious` files.
pub(super) fn check(path: &Path, precious: &[PathBuf]) -> Result<()> {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if precious.iter().any(|other| place(other) == place(path)) {
        bail!(Usage(format!(
            "{} is in use by this command\n  hint: write to another file",
            path.display()
        )));
    }
    Ok(kifuforge_store::check_writable(path)?)
}
