//! The one error type.

use std::any::Any;
use std::fmt::{self, Debug, Display, Formatter};
use std::io;

use kifuforge_arena::ArenaError;
use kifuforge_learn::{GenerateError, ImproveError, TrainError};
use kifuforge_records::{ReadError, WriteError};
use kifuforge_store::FileError;

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something failed. The message names the place and the cause, and often ends in a hint.
pub struct Error {
    kind: ErrorKind,
    message: String,
    partial: Option<Box<dyn Any + Send + Sync>>,
}

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The settings make no sense together, or would destroy a file.
    Usage,
    /// The job was cancelled. One that has an output or a log resumes when it is run again.
    Cancelled,
    /// The system refused to read or to write.
    Io(io::ErrorKind),
    /// An input is bad, or the work failed.
    Other,
}

impl Error {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The job's result, if it had one when it failed. A cancelled match has a
    /// [`MatchResult`](crate::MatchResult) of its finished games.
    pub fn partial<T: Any>(&self) -> Option<&T> {
        self.partial.as_ref()?.downcast_ref()
    }

    pub(crate) fn new(message: impl Display) -> Error {
        Error::of_kind(ErrorKind::Other, message)
    }

    pub(crate) fn usage(message: impl Display) -> Error {
        Error::of_kind(ErrorKind::Usage, message)
    }

    pub(crate) fn cancelled(message: impl Display) -> Error {
        Error::of_kind(ErrorKind::Cancelled, message)
    }

    fn of_kind(kind: ErrorKind, message: impl Display) -> Error {
        Error { kind, message: message.to_string(), partial: None }
    }

    /// Adds the way out.
    pub(crate) fn hint(self, hint: impl Display) -> Error {
        Error { message: format!("{}\n  hint: {hint}", self.message), ..self }
    }

    /// Names the place.
    pub(crate) fn at(self, place: impl Display) -> Error {
        Error { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn with_partial(self, result: impl Any + Send + Sync) -> Error {
        Error { partial: Some(Box::new(result)), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The message, since that is what `main` and `unwrap` print.
impl Debug for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Converts the error of each stage. It has the kind beside its pattern, or else `Other`.
macro_rules! convert {
    ($($stage:ty { $($case:pat => $kind:expr),* })*) => {$(
        impl From<$stage> for Error {
            fn from(error: $stage) -> Error {
                #[allow(unreachable_patterns)]
                let kind = match &error {
                    $($case => $kind,)*
                    _ => ErrorKind::Other,
                };
                Error::of_kind(kind, error)
            }
        }
    )*};
}

convert! {
    io::Error { cause => ErrorKind::Io(cause.kind()) }
    FileError {
        FileError::Read { cause, .. } | FileError::Write { cause, .. } => ErrorKind::Io(cause.kind())
    }
    ReadError { ReadError::Io { cause, .. } => ErrorKind::Io(cause.kind()) }
    WriteError { WriteError::Io(cause) => ErrorKind::Io(cause.kind()) }
    ArenaError { ArenaError::Interrupted => ErrorKind::Cancelled }
    TrainError { TrainError::Interrupted => ErrorKind::Cancelled }
    GenerateError { GenerateError::Interrupted { .. } => ErrorKind::Cancelled }
    ImproveError { ImproveError::Interrupted(_) => ErrorKind::Cancelled }
    kifuforge_dataset::SpanError {}
    kifuforge_dataset::TeachersError {}
    kifuforge_game::NotationError {}
    kifuforge_game::ReplayError {}
    kifuforge_store::FormatError {}
}
