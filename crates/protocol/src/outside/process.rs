use std::collections::VecDeque;
use std::io;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use kifuforge_arena::Fault;

use super::group::ProcessGroup;
use super::launch::Launch;
use super::pipes::{self, Received, Stream};
use crate::line::{Line, MAX_LINE_BYTES, excerpt};

/// The most that an engine may write for one move.
const MAX_LINES: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;
/// How many of its last lines are quoted in a fault.
const LAST_LINES: usize = 6;
/// How long an engine that is ending gets to close its pipes.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// A running engine. Dropping it kills the engine and all that it started.
pub(crate) struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    commands: Sender<String>,
    received: Receiver<Received>,
    last_lines: VecDeque<String>,
    budget: Budget,
}

/// What the engine may spend on its current task, and what it has spent.
struct Budget {
    timeout: Duration,
    since: Instant,
    lines: usize,
    bytes: usize,
}

impl Budget {
    fn new(timeout: Duration) -> Budget {
        Budget { timeout, since: Instant::now(), lines: 0, bytes: 0 }
    }

    fn time_left(&self) -> Option<Duration> {
        self.timeout.checked_sub(self.since.elapsed())
    }

    fn charge(&mut self, stream: Stream, line: &Line) -> Result<(), Fault> {
        self.lines += 1;
        self.bytes += line.text.len();
        // A progress bar on standard error may go on for a whole match without a line end.
        let excess = if line.is_cut && stream == Stream::Output {
            format!("a line of more than {MAX_LINE_BYTES} bytes")
        } else if self.lines > MAX_LINES || self.bytes > MAX_BYTES {
            format!("{} lines of {} bytes in all, and no answer", self.lines, self.bytes)
        } else {
            return Ok(());
        };
        Err(Fault::Flooded(excess))
    }
}

impl Process {
    pub(super) fn start(launch: &Launch) -> io::Result<Process> {
        let mut command = launch.command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(&mut command)?;
        let (commands, received) = pipes::attach(&mut child)?;
        let (last_lines, budget) = (VecDeque::new(), Budget::new(launch.start_timeout));
        Ok(Process { child, group: Some(group), commands, received, last_lines, budget })
    }

    /// Begins a task, all of whose answers are due within `timeout`.
    pub(super) fn allow(&mut self, timeout: Duration) {
        self.budget = Budget::new(timeout);
        self.last_lines.clear();
    }

    /// Sends one or more lines. An engine that no longer reads is found out by its silence.
    pub(crate) fn send(&self, lines: &str) {
        let _ = self.commands.send(format!("{lines}\n"));
    }

    /// Reads lines until `answer` makes something of one.
    pub(crate) fn expect<T>(
        &mut self,
        mut answer: impl FnMut(Stream, &str) -> Option<T>,
    ) -> Result<T, Fault> {
        while let Some(left) = self.budget.time_left() {
            match self.received.recv_timeout(left.min(EXIT_GRACE)) {
                Ok((stream, Some(line))) => {
                    self.budget.charge(stream, &line)?;
                    if let Some(found) = answer(stream, &line.text) {
                        return Ok(found);
                    }
                    self.remember(&line);
                }
                Ok((Stream::Error, None)) => {}
                // The pipes of a dead engine stay open while a process that it started has them.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => {}
                Ok((Stream::Output, None)) | Err(_) => return Err(self.crash()),
            }
        }
        let silence = format!("no answer within {:?}", self.budget.timeout);
        Err(Fault::Hung(self.with_last_lines(silence)))
    }

    /// Lets the engine end by itself, as it may have files to save.
    pub(super) fn quit(mut self) {
        self.send("quit");
        self.drain();
    }

    /// Closes the engine's input and reads what it still has to say.
    fn drain(&mut self) {
        self.commands = std::sync::mpsc::channel().0;
        let grace = Budget::new(EXIT_GRACE);
        while let Some((_, line)) =
            grace.time_left().and_then(|left| self.received.recv_timeout(left).ok())
        {
            line.inspect(|line| self.remember(line));
        }
    }

    fn crash(&mut self) -> Fault {
        self.drain();
        let _ = self.child.kill();
        let ending = self.child.wait().map_or_else(|cause| cause.to_string(), |s| s.to_string());
        Fault::Crashed(self.with_last_lines(format!("its output ended ({ending})")))
    }

    fn remember(&mut self, line: &Line) {
        if !line.text.is_empty() {
            self.last_lines.push_back(excerpt(&line.text));
        }
        if self.last_lines.len() > LAST_LINES {
            self.last_lines.pop_front();
        }
    }

    fn with_last_lines(&self, what: String) -> String {
        if self.last_lines.is_empty() {
            return what;
        }
        let quote = |text: String, line: &String| text + "\n    " + line;
        self.last_lines.iter().fold(what + "; its last words:", quote)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.group.take());
        // The engine may have left its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
