use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::note;

/// A log gets a line this often, where a terminal would show a bar.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Shows on standard error how far a job has come and how long it will take. Dropping it clears
/// the bar.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// When the last line was logged. A terminal needs none.
    logged: Option<Mutex<Instant>>,
}

impl Progress {
    /// A job named like `training`, of `total` steps.
    pub(crate) fn new(job: &'static str, total: u64) -> Progress {
        let template = "{prefix} {bar:24.cyan/dim} {percent:>3}%  {eta} left  {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(total).with_style(style).with_prefix(job);
        let logged = (!io::stderr().is_terminal()).then(|| Mutex::new(Instant::now()));
        Progress { bar: bar.with_finish(ProgressFinish::AndClear), logged }
    }

    /// Says that `done` steps are finished, and how things stand.
    pub(crate) fn show(&self, done: u64, status: impl Into<String>) {
        let is_first = self.bar.position() == 0;
        self.bar.set_position(done);
        self.bar.set_message(status.into());
        if is_first {
            // Steps that an earlier run did would make the rest look quick.
            self.bar.reset_eta();
        }
        if let Some(Ok(mut logged)) = self.logged.as_ref().map(Mutex::try_lock)
            && logged.elapsed() >= LOG_INTERVAL
        {
            *logged = Instant::now();
            let (bar, left) = (&self.bar, HumanDuration(self.bar.eta()));
            let percent = done * 100 / bar.length().unwrap_or(1).max(1);
            note(format!("{} {percent}%, {left} left  {}", bar.prefix(), bar.message()).trim_end());
        }
    }
}
