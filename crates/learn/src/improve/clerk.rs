use std::path::Path;
use std::time::{Duration, Instant};

use super::{Activity, Journal};

/// The time spent is written down this often, so a kill wins back no more of the budget.
const JOURNAL_INTERVAL: Duration = Duration::from_secs(5);

/// Keeps the journal's time, and the caller informed.
pub(super) struct Clerk<'a> {
    folder: &'a Path,
    pub(super) journal: Journal,
    pub(super) report: &'a mut (dyn FnMut(Activity) + Send),
    counted: Instant,
    saved: Instant,
}

impl<'a> Clerk<'a> {
    pub(super) fn new(
        folder: &'a Path,
        journal: Journal,
        report: &'a mut (dyn FnMut(Activity) + Send),
    ) -> Self {
        let now = Instant::now();
        Clerk { folder, journal, report, counted: now, saved: now }
    }

    pub(super) fn seconds(&mut self) -> f64 {
        let before = std::mem::replace(&mut self.counted, Instant::now());
        self.journal.seconds += (self.counted - before).as_secs_f64();
        self.journal.seconds
    }

    pub(super) fn working(&mut self, step: &'static str) {
        let spent = Duration::try_from_secs_f64(self.seconds()).unwrap_or_default();
        let generation = self.journal.generations.len() + 1;
        (self.report)(Activity::Working { generation, step, spent });
        if self.saved.elapsed() > JOURNAL_INTERVAL {
            // A disk that fails here fails the step's own file too, and that is reported.
            let _ = self.journal.save(self.folder);
            self.saved = Instant::now();
        }
    }
}
