//! The `.kfb` file: a header, and then a row of fixed size for each position.

use std::collections::BTreeMap;
use std::path::Path;

use kifuforge_game::{Game, Score};
use kifuforge_store::{FileError, Format, FormatError};
use serde::{Deserialize, Serialize};

use super::codec;
use super::positions::{Book, Entry};
use super::results::Results;

const FORMAT: Format = Format::new("book", *b"KIFUBOOK", 1);

/// The key as a `u64`, four counts as `u32` and the value as an `i32`, all little-endian.
const ROW_LEN: usize = 28;

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    plies: u32,
    depth: u32,
    starts: Vec<String>,
}

/// The name of the game that the book in `bytes` is for.
pub fn game_of_book(bytes: &[u8]) -> Result<String, FormatError> {
    Ok(codec::take::<Header>(&mut FORMAT.open(bytes)?.payload)?.game)
}

impl<G: Game> Book<G> {
    /// Reads a book from a file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Book::from_bytes(&kifuforge_store::read(path)?).map_err(|cause| cause.in_file(path))
    }

    /// Writes the book to a file, all at once or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        FORMAT.save(path, &[&self.payload()])
    }

    /// The bytes of the book's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&[&self.payload()])
    }

    /// Reads a book from the bytes of its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut payload = FORMAT.open(bytes)?.payload;
        let Header { game, plies, depth, starts } = codec::take(&mut payload)?;
        if game != G::NAME {
            return Err(FormatError::OtherGame { found: game, expected: G::NAME });
        }
        let starts = starts.iter().map(|start| start.parse().map_err(FormatError::content));
        let (rows, []) = payload.as_chunks() else {
            return Err(FormatError::content("its last position is incomplete"));
        };
        let entries = rows.iter().map(read_row).collect::<Result<BTreeMap<_, _>, _>>()?;
        if entries.len() != rows.len() {
            return Err(FormatError::content("a position is listed twice"));
        }
        Ok(Book { starts: starts.collect::<Result<_, _>>()?, entries, plies, depth })
    }

    fn payload(&self) -> Vec<u8> {
        let starts = self.starts.iter().map(ToString::to_string).collect();
        let header = Header { game: G::NAME.into(), plies: self.plies, depth: self.depth, starts };
        let mut bytes = Vec::new();
        codec::encode(&header, &mut bytes);
        for (key, Entry { results, value }) in &self.entries {
            let counts = [results.games, results.wins, results.draws, results.losses];
            bytes.extend(key.to_le_bytes());
            bytes.extend(counts.into_iter().flat_map(u32::to_le_bytes));
            bytes.extend(value.points().to_le_bytes());
        }
        bytes
    }
}

fn read_row(row: &[u8; ROW_LEN]) -> Result<(u64, Entry), FormatError> {
    let [low, high, games, wins, draws, losses, value] =
        std::array::from_fn(|word| u32::from_le_bytes(row.as_chunks().0[word]));
    let value = Score::new(value.cast_signed());
    if !(-Score::MATE..=Score::MATE).contains(&value) {
        return Err(FormatError::content("a value is out of range"));
    }
    let results = Results { games, wins, draws, losses };
    Ok((u64::from(high) << 32 | u64::from(low), Entry { results, value }))
}
