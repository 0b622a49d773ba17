//! Tells the user what is skipped, and counts it.

use std::collections::BTreeMap;

use kifuforge_records::{Cause, Reject, Warning};
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::text::count;

/// More rejects than these are only counted.
pub(crate) const LISTED_REJECTS: usize = 1000;
/// One odd column gives a warning in every row, and more than these would hide the rejects.
const LISTED_WARNINGS: usize = 50;

/// The games and scored positions that were skipped as they could not be read.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Rejects {
    /// Their number.
    pub rejected: usize,
    /// Their number for each cause.
    pub rejected_by_cause: BTreeMap<Cause, usize>,
    /// The first thousand, with their places.
    pub rejects: Vec<Reject>,
}

/// Counts and lists rejects and warnings.
pub(super) struct Tally<'a> {
    pub(super) context: &'a Context,
    strict: bool,
    rejects: Rejects,
    warnings: usize,
}

impl<'a> Tally<'a> {
    pub(super) fn new(context: &'a Context, strict: bool) -> Self {
        Tally { context, strict, rejects: Rejects::default(), warnings: 0 }
    }

    pub(super) fn reject(&mut self, reject: Reject) -> Result<()> {
        if self.strict {
            let what = if reject.place.game.is_some() { "game" } else { "record" };
            let hint = format!("without --strict this {what} is skipped and listed");
            return Err(Error::new(reject).hint(hint));
        }
        self.rejects.rejected += 1;
        *self.rejects.rejected_by_cause.entry(reject.fault.cause()).or_default() += 1;
        if self.rejects.rejected <= LISTED_REJECTS {
            self.context.warn(format_args!("skipped {reject}"));
            self.rejects.rejects.push(reject);
        }
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        self.warnings += 1;
        if self.warnings <= LISTED_WARNINGS {
            self.context.warn(warning);
        }
    }

    pub(super) fn finish(self) -> Rejects {
        if let more @ 1.. = self.rejects.rejected.saturating_sub(LISTED_REJECTS) {
            self.context.warn(format_args!("further records skipped: {}", count(more)));
        }
        if let more @ 1.. = self.warnings.saturating_sub(LISTED_WARNINGS) {
            self.context.warn(format_args!("further warnings not shown: {}", count(more)));
        }
        self.rejects
    }
}
