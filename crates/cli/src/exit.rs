//! The exit status: 0 on success, 1 on a failure and 2 on wrong usage.

use std::io;
use std::process::ExitCode;

use anyhow::Result;

use crate::output::note;

/// Arguments that make no sense together, found only after parsing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

impl Usage {
    /// Blames the arguments for an error of a library.
    pub(crate) fn of(cause: impl ToString) -> Usage {
        Usage(cause.to_string())
    }
}

pub(crate) fn status_of(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // Whoever reads the output has seen enough, as `head` does.
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
