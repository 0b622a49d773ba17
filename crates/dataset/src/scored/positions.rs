use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;

use kifuforge_game::{Game, ScoredPosition};
use kifuforge_store::{FileError, FormatError, SharedFile};
use rayon::prelude::*;

use super::packed::{check, pack, unpack, width};
use super::spool::{IN_MEMORY, Spool};
use crate::packing::Unpacked;

/// How many positions are read at a time.
const BATCH: u64 = 1 << 16;

/// Scored positions in their order, duplicates included.
///
/// All but a few megabytes of them are on disk: in the file of their dataset, or in a scratch file
/// that has no name. Clones share those files.
///
/// ```
/// use kifuforge_dataset::Dataset;
/// use kifuforge_game::{Game, ScoredPosition};
/// use kifuforge_othello::Othello;
///
/// let (mut dataset, scored) = (Dataset::<Othello>::new(), ScoredPosition::new(Othello::start()));
/// dataset.scored.push(&scored, "data.bin")?;
/// assert_eq!(dataset.scored.read(0..1)?, [scored]);
/// # Ok::<(), kifuforge_store::FileError>(())
/// ```
#[derive(Clone)]
pub struct ScoredPositions<G> {
    spool: Spool,
    pub(crate) runs: Vec<Run>,
    game: PhantomData<G>,
}

/// Neighbouring positions from one source. There is at least one.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) source: String,
    pub(crate) indices: Range<u64>,
}

impl<G: Game> ScoredPositions<G> {
    const WIDTH: u64 = width::<G>() as u64;

    pub(crate) fn new() -> Self {
        ScoredPositions { spool: Spool::default(), runs: Vec::new(), game: PhantomData }
    }

    /// How many there are.
    pub fn len(&self) -> u64 {
        self.spool.len() / Self::WIDTH
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Puts scratch files in `folder` from now on, and not in the system's temporary folder.
    pub fn set_scratch_folder(&mut self, folder: &Path) {
        self.spool.folder = Some(folder.to_owned());
    }

    /// Adds a position that came from `source`. Its move must be legal, or the saved file will be
    /// refused.
    pub fn push(&mut self, scored: &ScoredPosition<G>, source: &str) -> Result<(), FileError> {
        pack(scored, &mut self.spool.tail).map_err(|cause| cause.in_file(Path::new(source)))?;
        self.extend_runs(source, 1);
        if self.spool.tail.len() < IN_MEMORY { Ok(()) } else { self.spill() }
    }

    /// Moves those in memory to a scratch file, if they are many. [`ScoredPositions::push`] does
    /// this itself, but appending a dataset does not.
    pub fn spill(&mut self) -> Result<(), FileError> {
        self.spool.spill()
    }

    /// Those at `indices`, as far as there are any.
    pub fn read(&self, indices: Range<u64>) -> Result<Vec<ScoredPosition<G>>, FileError> {
        let (first, bytes) = (indices.start, self.packed(indices)?);
        let mut all = Vec::with_capacity(bytes.len() / width::<G>());
        for (index, bytes) in (first..).zip(bytes.chunks_exact(width::<G>())) {
            all.push(unpack(bytes).map_err(|cause| self.damage(index, cause))?);
        }
        Ok(all)
    }

    /// All of them in order, some thousands at a time.
    pub fn batches(&self) -> impl Iterator<Item = Result<Vec<ScoredPosition<G>>, FileError>> {
        batches(0..self.len()).map(|indices| self.read(indices))
    }

    /// The name of the file or folder from which the position at `index` came.
    ///
    /// # Panics
    /// If `index` is not below [`ScoredPositions::len`].
    pub fn source(&self, index: u64) -> &str {
        &self.runs[self.runs.partition_point(|run| run.indices.end <= index)].source
    }

    pub(crate) fn new_scratch(&self) -> Result<SharedFile, FileError> {
        self.spool.new_scratch()
    }

    /// No positions, and the same folder for scratch files.
    pub(crate) fn emptied(&self) -> Self {
        let mut empty = ScoredPositions::new();
        empty.spool.folder.clone_from(&self.spool.folder);
        empty
    }

    pub(crate) fn append(&mut self, other: ScoredPositions<G>) {
        self.spool.append(other.spool);
        for Run { source, indices } in other.runs {
            self.extend_runs(&source, indices.end - indices.start);
        }
    }

    pub(crate) fn extend_runs(&mut self, source: &str, count: u64) {
        let start = self.runs.last().map_or(0, |run| run.indices.end);
        match self.runs.last_mut() {
            Some(run) if run.source == source => run.indices.end += count,
            _ => self.runs.push(Run { source: source.to_owned(), indices: start..start + count }),
        }
    }

    /// Writes the bytes of all of them.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        batches(0..self.len())
            .try_for_each(|indices| out.write_all(&self.packed(indices).map_err(io::Error::other)?))
    }

    /// Checks the `count` positions that `from` gives, and keeps them. If they are many and `home`
    /// is their file and their offset in it, they stay there.
    pub(crate) fn take_in(
        &mut self,
        from: &mut dyn Read,
        count: u64,
        home: Option<(SharedFile, u64)>,
        name: &Path,
    ) -> Result<(), FileError> {
        let home = home.filter(|_| count * Self::WIDTH >= IN_MEMORY as u64);
        for indices in batches(0..count) {
            let mut bytes = vec![0; ((indices.end - indices.start) * Self::WIDTH) as usize];
            from.read_exact(&mut bytes).map_err(FileError::reading(name))?;
            check_all(&bytes, width::<G>(), indices.start, check::<G>)
                .map_err(|cause| cause.in_file(name))?;
            if home.is_none() {
                self.spool.tail.extend(bytes);
                self.spill()?;
            }
        }
        if let Some((file, offset)) = home {
            self.spool.refer_to(file, offset..offset + count * Self::WIDTH);
        }
        Ok(())
    }

    /// The bytes of those at `indices`.
    pub(crate) fn packed(&self, indices: Range<u64>) -> Result<Vec<u8>, FileError> {
        let end = indices.end.min(self.len());
        self.spool.read(indices.start.min(end) * Self::WIDTH..end * Self::WIDTH)
    }

    #[cold]
    fn damage(&self, index: u64, cause: FormatError) -> FileError {
        in_position(index, cause).in_file(self.spool.name_at(index * Self::WIDTH))
    }
}

pub(crate) fn batches(indices: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let end = indices.end;
    indices.step_by(BATCH as usize).map(move |first| first..end.min(first + BATCH))
}

/// Whatever the threads do, an error is that of the first bad position.
fn check_all(
    bytes: &[u8],
    width: usize,
    first: u64,
    check: fn(&[u8]) -> Unpacked<()>,
) -> Unpacked<()> {
    let all = bytes.par_chunks_exact(width).with_min_len(4096).enumerate();
    let bad = all.find_map_first(|(place, bytes)| Some((place, check(bytes).err()?)));
    bad.map_or(Ok(()), |(place, cause)| Err(in_position(first + place as u64, cause)))
}

fn in_position(index: u64, cause: FormatError) -> FormatError {
    match cause {
        FormatError::Content(cause) => {
            FormatError::content(format!("scored position {}: {cause}", index + 1))
        }
        other => other,
    }
}
