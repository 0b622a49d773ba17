use std::io;
use std::ops::ControlFlow;

use crate::fault::{Cause, Fault, printable};

/// Why an input as a whole could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system refused to read it.
    #[error("cannot read {file}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The input.
        file: String,
        /// What the system said.
        cause: io::Error,
    },
    /// It is in none of the game's formats.
    #[error("{file}: unknown format: it holds no {game} records\n  hint: {hint}")]
    #[non_exhaustive]
    Unknown {
        /// The input.
        file: String,
        /// The game whose records were looked for.
        game: &'static str,
        /// What can be done about it.
        hint: String,
    },
    /// It is past a limit, or of a kind that holds no games.
    #[error("{file}: {fault}")]
    #[non_exhaustive]
    Refused {
        /// The input.
        file: String,
        /// The reason.
        fault: Fault,
    },
}

/// Why the reading of a file ends before the file does.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The collector wants no more.
    Stopped,
    /// The format is unknown, though perhaps its name is not.
    Unknown(Option<&'static str>),
    Refused(Fault),
    Io(io::Error),
}

pub(crate) type Reading<T = ()> = Result<T, Halt>;

impl Halt {
    pub(crate) fn unless_continued(flow: ControlFlow<()>) -> Reading {
        flow.continue_value().ok_or(Halt::Stopped)
    }
}

/// A [`Fault`] can travel through decompressors as an error of reading.
impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        error.downcast().map_or_else(Halt::Io, Halt::Refused)
    }
}

/// What an error of reading means for the games of a file.
pub(crate) fn damage(error: &io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Fault::cut(),
        _ => Fault::new(Cause::Unreadable, printable(&format!("cannot read on: {error}"))),
    }
}
