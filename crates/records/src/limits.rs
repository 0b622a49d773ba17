//! Bounds on what is read. They lie far above real use, and keep time and memory in check.

/// The most bytes in the text of one game, or in one line.
pub(crate) const GAME_BYTES: usize = 1 << 20;

/// The rest of a file is given up when this many bytes pass without the end of a game or a line.
pub(crate) const ENDLESS_BYTES: usize = 64 << 20;

/// The rest of a binary file is given up when this many bytes pass without a position.
pub(crate) const FOREIGN_BYTES: usize = 4 << 20;

/// How deep the variations of a game may nest. Some programs nest once for each move.
pub(crate) const VARIATION_DEPTH: usize = 1000;

/// How deep the objects and arrays of JSON may nest.
pub(crate) const JSON_DEPTH: usize = 100;

/// How deep folders may nest.
pub(crate) const FOLDER_DEPTH: usize = 64;

/// How deep archives may nest.
pub(crate) const ARCHIVE_DEPTH: usize = 4;

/// An archive may expand to this many bytes, and [`EXPANSION_RATIO`] more for each of its own.
pub(crate) const EXPANSION_BYTES: u64 = 32 << 20;

/// See [`EXPANSION_BYTES`]. Real records expand about tenfold at most.
pub(crate) const EXPANSION_RATIO: u64 = 200;

/// The largest dictionary that an xz or zstd file may ask for. `xz -9` takes 64 MiB.
pub(crate) const DICTIONARY_BYTES: u32 = 256 << 20;
