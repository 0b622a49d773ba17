use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use kifuforge_store::{FileError, write_atomically};

use super::match_log::MatchLog;
use super::pair::Pair;
use super::text::{MAGIC, whole_lines, write_line};
use crate::{ArenaError, Plan};

/// The log of a running match, locked against a second run.
pub(crate) struct LogFile {
    path: PathBuf,
    file: File,
}

impl LogFile {
    /// Opens or begins the log of `plan`, and returns it with what it holds so far.
    pub(crate) fn open(path: &Path, plan: Plan) -> Result<(LogFile, MatchLog), ArenaError> {
        let mut file = lock(path)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(FileError::reading(path))?;

        let mut log = MatchLog::new(plan);
        let whole = whole_lines(&bytes).len();
        let barely_begun = whole == 0 && (MAGIC.starts_with(&bytes) || bytes.starts_with(MAGIC));
        if !barely_begun {
            let mut found = MatchLog::parse(&bytes).map_err(|cause| cause.in_file(path))?;
            match found.plan.difference(&log.plan) {
                None => {
                    // The players may have other names now.
                    found.plan = log.plan;
                    log = found;
                }
                // Nothing is lost, and a mistyped command need not be cleaned up after.
                Some(_) if found.games() == 0 => {}
                Some(difference) => {
                    let other = || ArenaError::OtherMatch { path: path.to_owned(), difference };
                    let grown = found.grown_to(&log.plan).ok_or_else(other)?;
                    // Windows replaces no file that is open.
                    drop(file);
                    write_atomically(path, |out| grown.write(out))?;
                    return LogFile::open(path, log.plan);
                }
            }
        }
        let mut prepare = || {
            let kept = if log.games() == 0 { 0 } else { whole as u64 };
            file.set_len(kept)?;
            file.seek(SeekFrom::Start(kept))?;
            if kept == 0 { log.write(&mut file) } else { Ok(()) }
        };
        prepare().map_err(FileError::writing(path))?;
        Ok((LogFile { path: path.to_owned(), file }, log))
    }

    pub(crate) fn append(&mut self, pair: &Pair) -> Result<(), FileError> {
        write_line(&mut self.file, pair).map_err(FileError::writing(&self.path))
    }

    /// Puts a complete log in order, so that its bytes do not depend on the threads.
    pub(crate) fn close(self, log: &MatchLog) -> Result<(), FileError> {
        if log.is_complete() {
            // Windows replaces no file that is open.
            drop(self.file);
            write_atomically(&self.path, |out| log.write(out))
        } else {
            self.file.sync_all().map_err(FileError::writing(&self.path))
        }
    }
}

impl MatchLog {
    /// Writes the log atomically, with its pairs in scheduled order. It refuses to replace the log
    /// of a running match.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        if path.is_file() && matches!(lock(path), Err(ArenaError::LogInUse(_))) {
            let cause = io::Error::other("it is in use by a match that is still running");
            return Err(FileError::writing(path)(cause));
        }
        write_atomically(path, |out| self.write(out))
    }
}

/// Opens the log for this run alone. Others can still read it.
fn lock(path: &Path) -> Result<File, ArenaError> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    let file = open_unless_in_use(&mut options, path).map_err(FileError::writing(path))?;
    let file = file.ok_or_else(|| ArenaError::LogInUse(path.to_owned()))?;
    if !file.metadata().is_ok_and(|found| found.is_file()) {
        return Err(FileError::writing(path)(io::Error::other("a log must be a plain file")).into());
    }
    Ok(file)
}

#[cfg(not(windows))]
fn open_unless_in_use(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some network file systems have no locks. Pairs played twice are refused on reading.
    let is_in_use = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_in_use).then_some(file))
}

/// A lock would keep readers out too.
#[cfg(windows)]
fn open_unless_in_use(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
