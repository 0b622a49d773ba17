use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{FileError, nameless};

/// The bytes of a file, or an error that names it.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    fs::read(path).map_err(FileError::reading(path))
}

/// Replaces `path` by what `write` writes, all at once or not at all.
///
/// The bytes go to a hidden file in the same folder, which is synced and then renamed. On Linux it
/// has no name until it is whole, so that a kill leaves nothing behind. A device or a pipe, such
/// as `/dev/stdout`, cannot be replaced and is written to directly.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let attempt = || {
        let Some(target) = replaceable(path)? else {
            return fill(&File::options().append(true).open(path)?);
        };
        let complete = |file: &File| {
            if let Ok(earlier) = fs::metadata(&target) {
                // Some file systems have no permissions to keep.
                let _ = file.set_permissions(earlier.permissions());
            }
            fill(file).and_then(|()| file.sync_all())
        };
        let mut temporary = match nameless::create(folder_of(&target)) {
            Some(file) => {
                complete(&file)?;
                hidden_beside(&target, &|path| nameless::link(&file, path))?
            }
            None => {
                let temporary = temporary_beside(&target)?;
                complete(temporary.as_file()).map(|()| temporary)?
            }
        };
        // Unlike the crate's `persist`, this works on Windows while somebody reads the target.
        fs::rename(temporary.path(), &target)?;
        temporary.disable_cleanup(true);
        // Makes the new name durable too. Some systems cannot open a folder, and need not.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    };
    attempt().map_err(FileError::writing(path))
}

/// Fails if `path` could not be written, so that long work need not find that out at its end.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let attempt = || replaceable(path)?.map(|target| temporary_beside(&target)).transpose();
    attempt().map(drop).map_err(FileError::writing(path))
}

/// The file to replace for `path`, behind any link, or `None` for a device or a pipe.
pub(crate) fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        // These may lead to a file that the shell has opened, and that is not ours to replace.
        Ok(_)
            if ["/dev/stdout", "/dev/stderr", "/dev/fd"]
                .iter()
                .any(|own| path.starts_with(own)) =>
        {
            Ok(None)
        }
        // A rename would not mind.
        Ok(found) if found.is_file() && found.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(found) if found.is_file() => fs::canonicalize(path).map(Some),
        Ok(_) => Ok(None),
        Err(_) if !folder_of(path).is_dir() => {
            let reason = format!("there is no folder {}", folder_of(path).display());
            Err(io::Error::new(io::ErrorKind::NotFound, reason))
        }
        Err(_) => Ok(Some(path.to_owned())),
    }
}

/// The folder in which the file at `path` lies.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand because the crate's own files can be read by their owner alone.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    hidden_beside(target, &create)
}

fn hidden_beside(
    target: &Path,
    make: &dyn Fn(&Path) -> io::Result<File>,
) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".kifuforge-").suffix(".tmp").make_in(folder_of(target), make)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_has_no_name_while_it_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let expected = usize::from(nameless::create(folder.path()).is_none());
        let look = |_: &mut dyn Write| {
            assert_eq!(fs::read_dir(folder.path())?.count(), expected);
            Ok(())
        };
        write_atomically(&folder.path().join("my.kfd"), look).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_failed_write_leaves_the_previous_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my.kfm");
        write_atomically(&path, |out| out.write_all(b"first")).unwrap();

        let error = write_atomically(&path, |out| {
            out.write_all(&[0; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });

        assert!(error.unwrap_err().to_string().contains("my.kfm"));
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my.kfm");
        fs::write(&path, b"first").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();

        let error = write_atomically(&path, |out| out.write_all(b"second")).unwrap_err();

        assert!(error.to_string().contains("my.kfm"));
        assert_eq!(fs::read(&path).unwrap(), b"first");
    }

    #[test]
    fn a_missing_folder_or_a_folder_as_the_file_is_found_out_early() {
        let folder = tempfile::tempdir().unwrap();
        let complaint = |path: &Path| check_writable(path).unwrap_err().to_string();
        assert!(complaint(&folder.path().join("absent/my.kfm")).contains("there is no folder"));
        assert!(complaint(folder.path()).contains("it is a folder"));
        check_writable(&folder.path().join("my.kfm")).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
