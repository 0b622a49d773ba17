//! Earlier names, kept so that programs written against them still compile.

use crate::generate::JobOptions;

/// The earlier name of [`JobOptions`].
#[deprecated(note = "renamed to `JobOptions`")]
pub type Work<'a> = JobOptions<'a>;
