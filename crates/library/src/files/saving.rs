//! Writes games in the format that the name of their file asks for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use kifuforge_dataset::Dataset;
use kifuforge_game::Record;
use kifuforge_records::WriteError;

use super::destination::Destination;
use super::kind::Kind;
use crate::context::Context;
use crate::error::Result;
use crate::games::{GameName, Kit};

/// The format with a game to a line, which every game has.
pub(crate) const LINES: &str = "transcript";
const DATASET: &str = "dataset";

/// [`Destination::claim`], for a file that [`save`] will write.
pub(crate) fn claim(
    path: &Path,
    game: GameName,
    inputs: &[PathBuf],
    context: &Context,
) -> Result<Destination> {
    let own = if format_of(path, game) == DATASET { Kind::Dataset } else { Kind::Records(game) };
    Destination::claim(path, Some(own), inputs, context)
}

/// Writes `records` atomically, in the format that [`format_of`] names.
pub(crate) fn save<K: Kit>(records: &[Record<K>], path: &Path) -> Result<()> {
    Ok(match format_of(path, GameName::of::<K>()) {
        DATASET => Dataset::from_iter(records.iter().cloned()).save(path),
        format => kifuforge_store::write_atomically(path, |out| write(records, format, out)),
    }?)
}

/// The format that the extension of `path` names, or else a game to a line.
pub(crate) fn format_of(path: &Path, game: GameName) -> &'static str {
    named_format(path, game).unwrap_or(LINES)
}

/// The format that the extension of `path` names, if any.
pub(crate) fn named_format(path: &Path, game: GameName) -> Option<&'static str> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    let named = match &*extension {
        "kfd" => return Some(DATASET),
        "wtb" => "wthor",
        "kifu" => "kif",
        other => other,
    };
    game.formats().into_iter().find(|&format| format == named)
}

/// The usual extension of a file in `format`.
pub(crate) fn extension_of(format: &str) -> &str {
    match format {
        "wthor" => "wtb",
        // It is UTF-8, which programs do not expect of a `.kif`.
        "kif" => "kifu",
        "positions" => "csv",
        LINES | "final" => "txt",
        other => other,
    }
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
