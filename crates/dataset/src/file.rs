//! The `.kfd` file: the game's name, the origin, the sources, and then the packed games.

use std::path::Path;

use kifuforge_game::Game;
use kifuforge_store::{Digest, FileError, Format, FormatError};
use rayon::prelude::*;

use crate::Dataset;
use crate::dataset::{extend_runs, positions_of};
use crate::packing::{Packer, Unpacked, Unpacker, check_suggestions};

const FORMAT: Format = Format::new("dataset", *b"KIFUDATA", 1);

/// How many games one thread checks at a time.
const BATCH: usize = 4096;

/// Whether a file that begins with `head` is a dataset.
pub fn is_dataset(head: &[u8]) -> bool {
    FORMAT.recognises(head)
}

/// The name of the game of a dataset whose file begins with `head`. 64 bytes are enough.
pub fn game_of_head(head: &[u8]) -> Option<String> {
    let payload = head.get(Format::HEADER_LEN..).filter(|_| is_dataset(head))?;
    Unpacker(payload).text().ok()
}

impl<G: Game> Dataset<G> {
    /// Reads a `.kfd` file and checks every game in it.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Dataset::from_bytes(kifuforge_store::read(path)?).map_err(|error| error.in_file(path))
    }

    /// Writes a `.kfd` file, all at once or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        FORMAT.save(path, &[&self.header(), &self.bytes])
    }

    /// The dataset that a `.kfd` file holds. A `Vec` is taken over without a copy.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Self, FormatError> {
        let mut file = file.into();
        let payload = FORMAT.open(&file)?.payload;
        let mut from = Unpacker(payload);
        let mut dataset = Dataset::from_header(&mut from)?;
        let end = Format::HEADER_LEN + payload.len();
        let games = end - from.0.len()..end;

        file.truncate(games.end);
        file.drain(..games.start);
        dataset.offsets = find_games(&file)?;
        dataset.bytes = file;
        if dataset.runs.last().map_or(0, |run| run.games.end) != dataset.len() {
            return Err(FormatError::content("its sources do not add up to its games"));
        }
        dataset.positions = dataset.check_games()?;
        Ok(dataset)
    }

    /// The bytes of the `.kfd` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&[&self.header(), &self.bytes])
    }

    /// The checksum of the `.kfd` file, which is the dataset's identity.
    pub fn digest(&self) -> Digest {
        FORMAT.digest(&[&self.header(), &self.bytes])
    }

    fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        let mut out = Packer(&mut header);
        out.text(G::NAME);
        out.optional(self.origin.as_deref(), Packer::text);
        out.list(&self.runs, |out, run| {
            out.text(&run.source);
            out.count(run.games.len());
        });
        header
    }

    fn from_header(from: &mut Unpacker) -> Unpacked<Self> {
        let game = from.text()?;
        if game != G::NAME {
            return Err(FormatError::OtherGame { found: game, expected: G::NAME });
        }
        let mut dataset = Dataset::new();
        dataset.origin = from.optional(Unpacker::text)?;
        for (source, games) in from.list(|from| Ok((from.text()?, from.number()?)))? {
            if !(1..=from.0.len()).contains(&games) {
                return Err(FormatError::content(format!("{source:?} cannot have {games} games")));
            }
            extend_runs(&mut dataset.runs, &source, games);
        }
        Ok(dataset)
    }

    /// Counts the positions. Whatever the threads do, an error is that of the first bad game.
    fn check_games(&self) -> Unpacked<usize> {
        let check_batch = |first: usize| {
            (first..self.len().min(first + BATCH)).map(|index| self.check_game(index)).sum()
        };
        let firsts = (0..self.len()).into_par_iter().step_by(BATCH);
        firsts.map(check_batch).collect::<Vec<Unpacked<usize>>>().into_iter().sum()
    }

    fn check_game(&self, index: usize) -> Unpacked<usize> {
        let count = |record| check_suggestions(&record).map(|()| positions_of(&record));
        self.try_record(index).and_then(count).map_err(|error| match error {
            FormatError::Content(cause) => {
                FormatError::content(format!("game {}: {cause}", index + 1))
            }
            other => other,
        })
    }
}

fn find_games(bytes: &[u8]) -> Unpacked<Vec<usize>> {
    let (mut from, mut offsets) = (Unpacker(bytes), Vec::new());
    while !from.0.is_empty() {
        offsets.push(bytes.len() - from.0.len());
        from.block()?;
    }
    Ok(offsets)
}
