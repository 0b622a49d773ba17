//! Files that get their name only once they are whole. Only Linux has them.

#[cfg(target_os = "linux")]
pub(crate) use linux::{create, link};
#[cfg(not(target_os = "linux"))]
pub(crate) use other::{create, link};

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// An empty file in `folder`, unless its file system has none without a name.
    pub(crate) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    /// Gives `file` the name `path`, and gives it again.
    pub(crate) fn link(file: &File, path: &Path) -> io::Result<File> {
        linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?;
        file.try_clone()
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod other {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(crate) fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub(crate) fn link(_file: &File, _path: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
