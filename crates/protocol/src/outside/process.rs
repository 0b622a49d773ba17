use std::collections::VecDeque;
use std::io;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use kifuforge_arena::Fault;

use super::Launch;
use super::family::Family;
use super::pipes::{self, Heard, Stream};
use crate::line::{LONGEST_LINE, Line, excerpt};

/// The most that an engine may write for one move.
const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 16 << 20;
/// How many of its latest lines explain a fault.
const LAST_WORDS: usize = 6;
/// How long an engine that is ending gets to close its pipes.
const FAREWELL: Duration = Duration::from_millis(500);

/// A running engine. Dropping it kills the engine and all that it started.
pub(crate) struct Process {
    child: Child,
    family: Option<Family>,
    commands: Sender<String>,
    heard: Receiver<Heard>,
    last_words: VecDeque<String>,
    allowance: Allowance,
}

/// What the engine may spend on its current task, and what it has spent.
struct Allowance {
    patience: Duration,
    since: Instant,
    lines: usize,
    bytes: usize,
}

impl Allowance {
    fn new(patience: Duration) -> Allowance {
        Allowance { patience, since: Instant::now(), lines: 0, bytes: 0 }
    }

    fn time_left(&self) -> Option<Duration> {
        self.patience.checked_sub(self.since.elapsed())
    }

    fn charge(&mut self, stream: Stream, line: &Line) -> Result<(), Fault> {
        self.lines += 1;
        self.bytes += line.text.len();
        // A progress bar on standard error may go on for a whole match without a line end.
        let excess = if line.is_cut && stream == Stream::Output {
            format!("a line of more than {LONGEST_LINE} bytes")
        } else if self.lines > MOST_LINES || self.bytes > MOST_BYTES {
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
        let (family, mut child) = Family::found(&mut command)?;
        let (commands, heard) = pipes::attach(&mut child)?;
        let (last_words, allowance) = (VecDeque::new(), Allowance::new(launch.start_timeout));
        Ok(Process { child, family: Some(family), commands, heard, last_words, allowance })
    }

    /// Begins a task, all of whose answers are due within `patience`.
    pub(super) fn allow(&mut self, patience: Duration) {
        self.allowance = Allowance::new(patience);
        self.last_words.clear();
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
        while let Some(left) = self.allowance.time_left() {
            match self.heard.recv_timeout(left.min(FAREWELL)) {
                Ok((stream, Some(line))) => {
                    self.allowance.charge(stream, &line)?;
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
        let silence = format!("no answer within {:?}", self.allowance.patience);
        Err(Fault::Hung(self.with_last_words(silence)))
    }

    /// Lets the engine end by itself, as it may have files to save.
    pub(super) fn quit(mut self) {
        self.send("quit");
        self.hear_out();
    }

    /// Closes the engine's input and reads what it still has to say.
    fn hear_out(&mut self) {
        self.commands = std::sync::mpsc::channel().0;
        let farewell = Allowance::new(FAREWELL);
        while let Some((_, line)) =
            farewell.time_left().and_then(|left| self.heard.recv_timeout(left).ok())
        {
            line.inspect(|line| self.remember(line));
        }
    }

    fn crash(&mut self) -> Fault {
        self.hear_out();
        let _ = self.child.kill();
        let ending = self.child.wait().map_or_else(|cause| cause.to_string(), |s| s.to_string());
        Fault::Crashed(self.with_last_words(format!("its output ended ({ending})")))
    }

    fn remember(&mut self, line: &Line) {
        if !line.text.is_empty() {
            self.last_words.push_back(excerpt(&line.text));
        }
        if self.last_words.len() > LAST_WORDS {
            self.last_words.pop_front();
        }
    }

    fn with_last_words(&self, what: String) -> String {
        if self.last_words.is_empty() {
            return what;
        }
        let quote = |text: String, line: &String| text + "\n    " + line;
        self.last_words.iter().fold(what + "; its last words:", quote)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.family.take());
        // The engine may have left its family.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
