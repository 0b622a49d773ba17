//! Bytes that are in memory while they are few, and otherwise in files.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kifuforge_store::{FileError, SharedFile};

/// More bytes than these go to a scratch file.
pub(super) const IN_MEMORY: usize = 4 << 20;

/// Systems limit the files that a process has open, so the bytes of more than these are copied.
const OPEN_FILES: usize = 64;

/// A sequence of bytes that only grows. Clones share its files.
#[derive(Clone, Default)]
pub(super) struct Spool {
    /// Each with the offset at which it ends.
    pieces: Vec<(u64, Piece)>,
    /// The last bytes.
    pub(super) tail: Vec<u8>,
    scratch: Option<Arc<SharedFile>>,
    pub(super) folder: Option<PathBuf>,
}

#[derive(Clone)]
enum Piece {
    Memory(Vec<u8>),
    /// A file, and the piece's offset in it.
    File(Arc<SharedFile>, u64),
}

impl Spool {
    pub(super) fn len(&self) -> u64 {
        self.tail_start() + self.tail.len() as u64
    }

    /// Adds the bytes that `file` has in `range`, without a copy.
    pub(super) fn refer_to(&mut self, file: SharedFile, range: Range<u64>) {
        self.add(range.end - range.start, Piece::File(Arc::new(file), range.start));
    }

    /// Adds the bytes of `other`. Those in files stay there.
    pub(super) fn append(&mut self, other: Spool) {
        let mut start = 0;
        for (end, piece) in other.pieces {
            self.add(end - std::mem::replace(&mut start, end), piece);
        }
        self.tail.extend(other.tail);
    }

    /// Moves bytes to the scratch file, if many are in memory or they keep many files open.
    pub(super) fn spill(&mut self) -> Result<(), FileError> {
        let (mut in_memory, mut files) = (self.tail.len(), HashSet::new());
        for (_, piece) in &self.pieces {
            match piece {
                Piece::Memory(bytes) => in_memory += bytes.len(),
                Piece::File(file, _) => _ = files.insert(Arc::as_ptr(file)),
            }
        }
        let closes_files = files.len() > OPEN_FILES;
        if in_memory < IN_MEMORY && !closes_files {
            return Ok(());
        }
        let scratch = self.scratch.clone().map_or_else(|| self.new_scratch().map(Arc::new), Ok)?;
        self.close_tail();
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (end, piece) in &self.pieces {
            if matches!(piece, Piece::File(file, _) if !closes_files || Arc::ptr_eq(file, &scratch))
            {
                pieces.push((*end, piece.clone()));
            } else {
                for first in (start..*end).step_by(IN_MEMORY) {
                    let part = first..(first + IN_MEMORY as u64).min(*end);
                    let offset = scratch.append(&self.read(part.clone())?)?;
                    pieces.push((part.end, Piece::File(scratch.clone(), offset)));
                }
            }
            start = *end;
        }
        // Neighbours in one file become one piece, so that the list does not grow with the bytes.
        self.pieces.clear();
        for (end, piece) in pieces {
            if self.is_continued_by(&piece) {
                let last = self.pieces.len() - 1;
                self.pieces[last].0 = end;
            } else {
                self.pieces.push((end, piece));
            }
        }
        self.scratch = Some(scratch);
        Ok(())
    }

    fn is_continued_by(&self, next: &Piece) -> bool {
        let Some(((end, last), before)) = self.pieces.split_last() else { return false };
        let length = end - before.last().map_or(0, |&(start, _)| start);
        matches!((last, next), (Piece::File(one, first), Piece::File(other, offset))
            if Arc::ptr_eq(one, other) && first + length == *offset)
    }

    pub(super) fn new_scratch(&self) -> Result<SharedFile, FileError> {
        SharedFile::scratch(&self.folder.clone().unwrap_or_else(std::env::temp_dir))
    }

    /// The bytes in `range`, which must lie within.
    pub(super) fn read(&self, range: Range<u64>) -> Result<Vec<u8>, FileError> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let (mut rest, mut at) = (&mut bytes[..], range.start);
        let first = self.pieces.partition_point(|&(end, _)| end <= at);
        let mut start = self.pieces[..first].last().map_or(0, |&(end, _)| end);
        for (end, piece) in &self.pieces[first..] {
            if rest.is_empty() {
                break;
            }
            let part;
            (part, rest) = rest.split_at_mut((range.end.min(*end) - at) as usize);
            match piece {
                Piece::Memory(own) => {
                    part.copy_from_slice(&own[(at - start) as usize..][..part.len()]);
                }
                Piece::File(file, offset) => file.read_at(offset + at - start, part)?,
            }
            (start, at) = (*end, *end);
        }
        if !rest.is_empty() {
            rest.copy_from_slice(&self.tail[(at - start) as usize..][..rest.len()]);
        }
        Ok(bytes)
    }

    /// What an error calls the place of the byte at `offset`.
    pub(super) fn name_at(&self, offset: u64) -> &Path {
        match self.pieces.iter().find(|&&(end, _)| offset < end) {
            Some((_, Piece::File(file, _))) => file.name(),
            _ => Path::new("the dataset"),
        }
    }

    fn add(&mut self, length: u64, piece: Piece) {
        self.close_tail();
        self.pieces.push((self.tail_start() + length, piece));
    }

    fn close_tail(&mut self) {
        if !self.tail.is_empty() {
            self.pieces.push((self.len(), Piece::Memory(std::mem::take(&mut self.tail))));
        }
    }

    fn tail_start(&self) -> u64 {
        self.pieces.last().map_or(0, |&(end, _)| end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_of_many_files_are_gathered_in_one() {
        let mut spool = Spool::default();
        for byte in 0..=OPEN_FILES as u8 {
            let file = spool.new_scratch().unwrap();
            file.append(&[255, byte]).unwrap();
            spool.refer_to(file, 1..2);
        }
        spool.spill().unwrap();
        assert_eq!(spool.pieces.len(), 1);
        assert!(spool.read(0..spool.len()).unwrap().into_iter().eq(0..=OPEN_FILES as u8));
    }

    #[test]
    fn any_range_reads_alike_from_memory_and_from_files() {
        let bytes: Vec<u8> = (0..2 * IN_MEMORY + 300).map(|index| (index % 251) as u8).collect();
        let of = |bytes: &[u8]| Spool { tail: bytes.to_vec(), ..Spool::default() };
        let (mut spool, mut middle) = (of(&bytes[..100]), of(&bytes[100..IN_MEMORY + 200]));
        middle.spill().unwrap();
        spool.append(middle);
        spool.append(of(&bytes[IN_MEMORY + 200..]));
        for _ in 0..2 {
            let edges = [0, 99, 100, 101, IN_MEMORY + 199, IN_MEMORY + 200, bytes.len()];
            for (start, end) in edges.iter().flat_map(|&start| edges.map(|end| (start, end))) {
                let read = || spool.read(start as u64..end as u64).unwrap();
                assert!(end < start || read() == bytes[start..end], "{start}..{end}");
            }
            spool.spill().unwrap();
            assert!(spool.tail.is_empty());
        }
    }
}
