use std::path::Path;
use std::time::{Duration, Instant};

use super::journal::{Generation, Journal};

/// The time spent is saved this often, so a kill leaves no more than this uncounted.
const JOURNAL_INTERVAL: Duration = Duration::from_secs(5);

/// What an [`crate::Improvement`] is doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Activity<'a> {
    /// Another process has the folder, and this one waits for it.
    Waiting,
    /// It works on a generation.
    #[non_exhaustive]
    Working {
        /// The generation, from 1.
        generation: usize,
        /// The step, in one word, such as `training`.
        step: &'static str,
        /// How much of the budget is used.
        spent: Duration,
    },
    /// A generation is finished, by this run or by an earlier one.
    Finished(&'a Generation),
}

/// Adds the time spent to the journal, and reports progress.
pub(super) struct Timer<'a> {
    folder: &'a Path,
    pub(super) journal: Journal,
    pub(super) report: &'a mut (dyn FnMut(Activity) + Send),
    counted: Instant,
    saved: Instant,
}

impl<'a> Timer<'a> {
    pub(super) fn new(
        folder: &'a Path,
        journal: Journal,
        report: &'a mut (dyn FnMut(Activity) + Send),
    ) -> Self {
        let now = Instant::now();
        Timer { folder, journal, report, counted: now, saved: now }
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
