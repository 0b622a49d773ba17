//! Shows on standard error how far a job has come, and how long it will take.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use kifuforge_library::Progress;

/// A log gets a line this often, where a terminal would show a bar.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The bar of the task in hand, and when its last line was logged.
static SHOWN: Mutex<Option<(ProgressBar, Instant)>> = Mutex::new(None);

pub(crate) fn show(Progress { task, done, total, status, .. }: Progress) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    shown.take_if(|(bar, _)| bar.prefix() != task);
    let (bar, logged) = shown.get_or_insert_with(|| (begin(task, total), Instant::now()));
    let is_first = bar.position() == 0;
    bar.set_position(done);
    if is_first {
        // Steps that an earlier run did would make the rest look quick.
        bar.reset_eta();
    }
    bar.set_message(status);
    if logged.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
        *logged = Instant::now();
        let (percent, left) = (done * 100 / total.max(1), HumanDuration(bar.eta()));
        let line = format!("{task} {percent}%, {left} left  {}", bar.message());
        let _ = writeln!(io::stderr(), "{}", line.trim_end());
    }
}

/// Takes the bar away, so that something else can be printed.
pub(crate) fn clear() {
    *SHOWN.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

fn begin(task: &'static str, total: u64) -> ProgressBar {
    let template = "{prefix} {bar:24.cyan/dim} {percent:>3}%  {eta} left  {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_prefix(task);
    bar.with_finish(ProgressFinish::AndClear)
}
