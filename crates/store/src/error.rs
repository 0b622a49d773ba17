use std::io;
use std::path::{Path, PathBuf};

/// The check that the bytes of a file failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The magic is that of no file of this kind.
    #[error("not a kifuforge {0}: it does not begin with a {0}'s magic")]
    Magic(&'static str),
    /// A later release wrote the file.
    #[error(
        "its format version is {found}, newer than version {known} that this release reads\n  \
         hint: upgrade kifuforge"
    )]
    Newer {
        /// The version of the file.
        found: u32,
        /// The latest version that can be read.
        known: u32,
    },
    /// The file is shorter than it says.
    #[error("the file is cut short: it has {found} bytes and needs {expected}")]
    #[non_exhaustive]
    Cut {
        /// Its length.
        found: u64,
        /// The length that it should have.
        expected: u64,
    },
    /// The file is longer than it says.
    #[error("the file was altered: {0} bytes follow its checksum")]
    Trailing(u64),
    /// The content is not what was written.
    #[error("the checksum does not match: the file was altered or damaged")]
    Checksum,
    /// The file is whole, and for another game.
    #[error("it is for {found}, not for {expected}")]
    OtherGame {
        /// The game of the file.
        found: String,
        /// The game that was asked for.
        expected: &'static str,
    },
    /// The checksum is right, but the content makes no sense.
    #[error("its content is invalid: {0}")]
    Content(String),
}

impl FormatError {
    /// Content that is invalid for this reason.
    pub fn content(reason: impl ToString) -> FormatError {
        FormatError::Content(reason.to_string())
    }

    /// This error, with the file in which it was met.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError::Format { path: path.to_owned(), cause: self }
    }
}

/// Why a file could not be loaded or saved. The message names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused to read it.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system refused to write it.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Its bytes failed a check.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Format {
        /// The file.
        path: PathBuf,
        /// The failed check.
        cause: FormatError,
    },
}

impl FileError {
    /// Names `path` in an error of reading, for use with `map_err`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |cause| FileError::Read { path: path.to_owned(), cause }
    }

    /// Names `path` in an error of writing, for use with `map_err`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |cause| FileError::Write { path: path.to_owned(), cause }
    }
}
