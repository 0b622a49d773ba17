//! The `.kfd` file: the game's name, the origin, the sources, and then the packed games.
//!
//! A dataset with scored positions is of version 2. It has the game's name, the length of a front
//! part, that part, and the positions. The front has their width, their sources, and all that
//! version 1 would have.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use kifuforge_game::Game;
use kifuforge_store::{
    Digest, FileError, Format, FormatError, SharedFile, Unsealer, write_atomically,
};
use rayon::prelude::*;

use crate::Dataset;
use crate::dataset::{extend_runs, positions_of};
use crate::packing::{Packer, Unpacked, Unpacker, check_suggestions};
use crate::scored::width;

/// Games alone keep the first version, and so their checksum.
const GAMES_ONLY: Format = Format::new("dataset", *b"KIFUDATA", 1);
const FORMAT: Format = Format::new("dataset", *b"KIFUDATA", 2);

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
    /// Reads a `.kfd` file and checks all that is in it. If it has many scored positions they stay
    /// in the file, which is kept open.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let mut file = File::open(path).map_err(FileError::reading(path))?;
        let is_plain = file.metadata().is_ok_and(|found| found.is_file());
        let home = is_plain.then(|| file.try_clone()).transpose();
        let home = home.map_err(FileError::reading(path))?;
        Dataset::new().filled(&mut file, home, path)
    }

    /// Reads the content of a `.kfd` file that errors call `name`. If it has many scored
    /// positions they are copied to a scratch file in the folder `scratch`.
    pub fn read(content: &mut dyn Read, name: &Path, scratch: &Path) -> Result<Self, FileError> {
        let mut dataset = Dataset::new();
        dataset.scored.set_scratch_folder(scratch);
        dataset.filled(content, None, name)
    }

    /// Writes a `.kfd` file, all at once or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, |out| self.write(out).map(drop))
    }

    /// The dataset that a `.kfd` file holds.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Self, FormatError> {
        let read = Dataset::new().filled(&mut &file.into()[..], None, Path::new("the dataset"));
        read.map_err(|error| match error {
            FileError::Format { cause, .. } => cause,
            other => FormatError::content(other),
        })
    }

    /// The bytes of the `.kfd` file.
    ///
    /// # Panics
    /// If the disk that holds its scored positions fails. [`Dataset::save`] reports that instead.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("the scored positions can be read");
        bytes
    }

    /// The checksum of the `.kfd` file, which is the dataset's identity.
    ///
    /// # Panics
    /// If the disk that holds its scored positions fails. [`Dataset::try_digest`] reports that
    /// instead.
    pub fn digest(&self) -> Digest {
        self.try_digest().expect("the scored positions can be read")
    }

    /// [`Dataset::digest`], or why the scored positions cannot be read.
    pub fn try_digest(&self) -> Result<Digest, FileError> {
        self.write(&mut io::sink()).map_err(unreadable)
    }

    /// The hash of its games and scored positions alone, whatever their sources are called.
    pub fn content_digest(&self) -> Result<Digest, FileError> {
        let content = |out: &mut dyn Write| {
            out.write_all(&(self.bytes.len() as u64).to_le_bytes())?;
            out.write_all(&self.bytes).and_then(|()| self.scored.write(out))
        };
        Digest::of_stream(content).map_err(unreadable)
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<Digest> {
        let games_header = self.games_header();
        let games_len = games_header.len() + self.bytes.len();
        let (format, header) = match self.scored.is_empty() {
            true => (GAMES_ONLY, Vec::new()),
            false => (FORMAT, self.scored_header(games_len)),
        };
        let length = (header.len() + games_len) as u64 + self.scored.len() * width::<G>() as u64;
        format.seal_stream(out, length, &mut |out| {
            [&header, &games_header, &self.bytes]
                .iter()
                .try_for_each(|part| out.write_all(part))?;
            self.scored.write(out)
        })
    }

    fn games_header(&self) -> Vec<u8> {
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

    fn scored_header(&self, games_len: usize) -> Vec<u8> {
        let (mut header, mut front) = (Vec::new(), Vec::new());
        Packer(&mut front).count(width::<G>());
        Packer(&mut front).list(&self.scored.runs, |out, run| {
            out.text(&run.source);
            out.number(run.indices.end - run.indices.start);
        });
        Packer(&mut header).text(G::NAME);
        header.extend(((front.len() + games_len) as u64).to_le_bytes());
        header.extend(front);
        header
    }

    /// This empty dataset with all that `content` holds. `home` is the same as a file.
    fn filled(
        mut self,
        content: &mut dyn Read,
        home: Option<File>,
        name: &Path,
    ) -> Result<Self, FileError> {
        let (unreadable, invalid) = (FileError::reading(name), |e: FormatError| e.in_file(name));
        let mut payload = FORMAT.open_stream(content).map_err(&unreadable)?.map_err(invalid)?;
        let games = match payload.version() {
            ..=1 => up_to(u64::MAX, &mut payload).map_err(&unreadable),
            _ => self.read_scored(&mut payload, home, name),
        };
        // Damage explains whatever else went wrong, so it is reported first.
        payload.finish().map_err(&unreadable)?.map_err(invalid)?;
        self.read_games(games?).map_err(invalid)?;
        Ok(self)
    }

    /// Reads a payload of version 2, and gives the payload of version 1 that is in it.
    fn read_scored(
        &mut self,
        payload: &mut Unsealer,
        home: Option<File>,
        name: &Path,
    ) -> Result<Vec<u8>, FileError> {
        let (unreadable, invalid) = (FileError::reading(name), |e: FormatError| e.in_file(name));
        let (payload_len, mut front_len) = (payload.left(), [0; 8]);
        let mut game = up_to(1, payload).map_err(&unreadable)?;
        game.extend(
            up_to(game.first().map_or(0, |&len| len.into()), payload).map_err(&unreadable)?,
        );
        check_name::<G>(&mut Unpacker(&game)).map_err(invalid)?;
        let ends_early = |_| invalid(FormatError::content("it ends before its front"));
        payload.read_exact(&mut front_len).map_err(ends_early)?;
        let mut front = up_to(u64::from_le_bytes(front_len), payload).map_err(&unreadable)?;

        let from = &mut Unpacker(&front);
        let count = self.read_scored_runs(from, payload.left()).map_err(invalid)?;
        front.drain(..front.len() - from.0.len());
        let offset = Format::HEADER_LEN as u64 + (payload_len - payload.left());
        let home = home.map(|file| (SharedFile::new(file, name), offset));
        self.scored.take_in(payload, count, home, name).map(|()| front)
    }

    /// Gives the number of the scored positions, which must fill `bytes`.
    fn read_scored_runs(&mut self, from: &mut Unpacker, bytes: u64) -> Unpacked<u64> {
        let misfit = || FormatError::content("its sources do not add up to its scored positions");
        if from.number::<usize>()? != width::<G>() {
            return Err(FormatError::content("its scored positions have another width"));
        }
        let all = bytes / width::<G>() as u64;
        let mut left = all;
        for (source, count) in from.list(|from| Ok((from.text()?, from.number::<u64>()?)))? {
            left = left.checked_sub(count).filter(|_| count > 0).ok_or_else(misfit)?;
            self.scored.extend_runs(&source, count);
        }
        if left == 0 && all * width::<G>() as u64 == bytes { Ok(all) } else { Err(misfit()) }
    }

    fn read_games(&mut self, mut payload: Vec<u8>) -> Unpacked<()> {
        let from = &mut Unpacker(&payload);
        check_name::<G>(from)?;
        self.origin = from.optional(Unpacker::text)?;
        for (source, games) in from.list(|from| Ok((from.text()?, from.number()?)))? {
            if !(1..=from.0.len()).contains(&games) {
                return Err(FormatError::content(format!("{source:?} cannot have {games} games")));
            }
            extend_runs(&mut self.runs, &source, games);
        }
        payload.drain(..payload.len() - from.0.len());
        payload.shrink_to_fit();
        (self.offsets, self.bytes) = (find_games(&payload)?, payload);
        if self.runs.last().map_or(0, |run| run.games.end) != self.len() {
            return Err(FormatError::content("its sources do not add up to its games"));
        }
        self.positions = self.check_games()?;
        Ok(())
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

fn unreadable(error: io::Error) -> FileError {
    error.downcast().unwrap_or_else(FileError::reading(Path::new("the dataset")))
}

fn find_games(bytes: &[u8]) -> Unpacked<Vec<usize>> {
    let (mut from, mut offsets) = (Unpacker(bytes), Vec::new());
    while !from.0.is_empty() {
        offsets.push(bytes.len() - from.0.len());
        from.block()?;
    }
    Ok(offsets)
}

fn check_name<G: Game>(from: &mut Unpacker) -> Unpacked<()> {
    match from.text()? {
        found if found == G::NAME => Ok(()),
        found => Err(FormatError::OtherGame { found, expected: G::NAME }),
    }
}

/// The next `count` bytes, or as many as there are. A damaged count reserves no memory.
fn up_to(count: u64, from: &mut Unsealer) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(count).read_to_end(&mut bytes).map(|_| bytes)
}
