use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::atomic::replaceable;
use crate::{Digest, FileError};

/// A longer name would leave no room for the suffix in the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 200;

/// The sole right to change a file or a folder, among the threads and processes that ask for it.
///
/// The system holds the lock on a hidden file beside the path, because an atomic write replaces
/// the path's own file. Dropping the lock removes the hidden file. If a killed process leaves it
/// behind, the next lock takes it over. Devices and pipes are not locked, nor is anything on a
/// file system that has no locks.
///
/// ```
/// use kifuforge_store::Lock;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("my.kfm");
/// let lock = Lock::wait(&path)?;
/// assert!(Lock::try_take(&path)?.is_none());
/// drop(lock);
/// assert!(Lock::try_take(&path)?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "the lock is released when it is dropped"]
pub struct Lock(Option<(PathBuf, Handle)>);

impl Lock {
    /// Locks `path`, and waits while another has it. Its folder must exist, but it need not.
    pub fn wait(path: &Path) -> Result<Lock, FileError> {
        Lock::take(path, File::lock).map_err(FileError::writing(path))
    }

    /// Locks `path`, or gives `None` at once if another has it.
    pub fn try_take(path: &Path) -> Result<Option<Lock>, FileError> {
        match Lock::take(path, |file| file.try_lock().map_err(TryLockError::into)) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            taken => taken.map(Some).map_err(FileError::writing(path)),
        }
    }

    fn take(path: &Path, lock: fn(&File) -> io::Result<()>) -> io::Result<Lock> {
        let target = if path.is_dir() { Some(path.canonicalize()?) } else { replaceable(path)? };
        let Some(hidden) = target.as_deref().map(hidden_beside) else {
            return Ok(Lock(None));
        };
        loop {
            let handle = Handle::from_file(open(&hidden)?)?;
            match lock(handle.as_file()) {
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                locked => locked?,
            }
            // The last holder may have removed this file since it was opened.
            if Handle::from_path(&hidden).is_ok_and(|named| named == handle) {
                return Ok(Lock(Some((hidden, handle))));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // The file is removed while it is still locked, so it is never another holder's.
        if let Some((hidden, _)) = &self.0 {
            let _ = fs::remove_file(hidden);
        }
    }
}

fn hidden_beside(target: &Path) -> PathBuf {
    let mut hidden = OsString::from(".");
    match target.file_name().unwrap_or_default() {
        name if name.len() <= LONGEST_NAME => hidden.push(name),
        name => hidden.push(Digest::of(name.as_encoded_bytes()).to_string()),
    }
    hidden.push(".kifuforge-lock");
    target.with_file_name(hidden)
}

fn open(hidden: &Path) -> io::Result<File> {
    // Windows may deny access to the name of a removed file until its last handle is closed.
    let mut retries = if cfg!(windows) { 100 } else { 0 };
    loop {
        match File::options().read(true).write(true).create(true).truncate(false).open(hidden) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied && retries > 0 => {
                retries -= 1;
                std::thread::sleep(Duration::from_millis(10));
            }
            opened => return opened,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_update_is_lost_and_no_file_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        let add_a_byte = || {
            let _lock = Lock::wait(&path).unwrap();
            let before = fs::read(&path).unwrap_or_default();
            std::thread::yield_now();
            fs::write(&path, [&before[..], b"x"].concat()).unwrap();
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..50).for_each(|_| add_a_byte()));
            }
        });
        assert_eq!(fs::read(&path).unwrap().len(), 200);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn the_file_of_a_killed_process_is_taken_over() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(".my.kfm.kifuforge-lock"), "").unwrap();
        assert!(Lock::try_take(&folder.path().join("my.kfm")).unwrap().is_some());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_path_stays_locked_when_it_is_created_as_a_folder_or_has_a_long_name() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["run".to_owned(), "x".repeat(250)] {
            let path = folder.path().join(name);
            let _lock = Lock::wait(&path).unwrap();
            fs::create_dir(&path).unwrap();
            assert!(Lock::try_take(&path.join(".")).unwrap().is_none());
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_shares_the_lock_of_its_file_and_a_device_has_none() {
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["my.kfb", "link.kfb"].map(|name| folder.path().join(name));
        fs::write(&path, "").unwrap();
        std::os::unix::fs::symlink(&path, &link).unwrap();
        let device = Path::new("/dev/null");
        let _locks = [Lock::wait(&path).unwrap(), Lock::wait(device).unwrap()];
        assert!(Lock::try_take(&link).unwrap().is_none());
        assert!(Lock::try_take(device).unwrap().is_some());
    }
}
