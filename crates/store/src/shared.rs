use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::FileError;

/// An open file that threads read and write by offset.
#[derive(Debug)]
pub struct SharedFile {
    file: Mutex<File>,
    /// What errors call it.
    name: PathBuf,
}

impl SharedFile {
    /// A file that is open already, and that errors call `name`.
    pub fn new(file: File, name: &Path) -> SharedFile {
        SharedFile { file: Mutex::new(file), name: name.to_owned() }
    }

    /// An empty file on the disk of `folder`. It has no name there, so the system removes it even
    /// if the process is killed.
    pub fn scratch(folder: &Path) -> Result<SharedFile, FileError> {
        let name = PathBuf::from(format!("a scratch file in {}", folder.display()));
        let file = tempfile::tempfile_in(folder).map_err(FileError::writing(&name))?;
        Ok(SharedFile::new(file, &name))
    }

    /// What errors call it.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Fills `bytes` from `offset` on.
    pub fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result<(), FileError> {
        let mut file = self.lock();
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes));
        read.map_err(FileError::reading(&self.name))
    }

    /// Writes `bytes` from `offset` on.
    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<(), FileError> {
        self.write(SeekFrom::Start(offset), bytes).map(drop)
    }

    /// Writes `bytes` at the end, and gives their offset.
    pub fn append(&self, bytes: &[u8]) -> Result<u64, FileError> {
        self.write(SeekFrom::End(0), bytes)
    }

    fn write(&self, place: SeekFrom, bytes: &[u8]) -> Result<u64, FileError> {
        let mut file = self.lock();
        let written = file.seek(place).and_then(|offset| file.write_all(bytes).map(|()| offset));
        written.map_err(FileError::writing(&self.name))
    }

    fn lock(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_scratch_file_holds_its_bytes_and_has_no_name() {
        let folder = tempfile::tempdir().unwrap();
        let file = SharedFile::scratch(folder.path()).unwrap();
        file.write_at(2, b"ab").unwrap();
        assert_eq!(file.append(b"cd").unwrap(), 4);
        let mut bytes = [0; 3];
        file.read_at(3, &mut bytes).unwrap();
        assert_eq!(&bytes, b"bcd");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
