//! Why a command failed, and its exit status.

use std::fmt::Display;
use std::io;

use kifuforge_library::ErrorKind;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    pub(crate) message: String,
    /// 1 on a failure, 2 on wrong usage, and 0 if the output's reader has seen enough.
    pub(crate) status: u8,
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Failure {
        Failure { message: message.to_string(), status: 1 }
    }

    /// Arguments that make no sense together, found only after parsing.
    pub(crate) fn usage(message: impl Display) -> Failure {
        Failure { message: message.to_string(), status: 2 }
    }
}

impl<E: Into<kifuforge_library::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        let error = error.into();
        let status = match error.kind() {
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => 0,
            ErrorKind::Usage => 2,
            _ => 1,
        };
        Failure { message: error.to_string(), status }
    }
}
