//! Reads commands on a thread of its own, so that one can stop the search of another.
//!
//! A GUI and a script send the same commands and want different things. A GUI that sends `ping`,
//! or goes away, wants the search to stop. A script sends everything at once and wants every
//! answer. What tells them apart is the pause before the line.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use kifuforge_game::Stop;

use crate::line::{Line, first_word};

/// Lines that follow each other within this time belong to a script. Its searches get that long
/// before an interruption takes effect.
const PAUSE: Duration = Duration::from_millis(250);
/// How long each command of a script may take once the script has ended.
const SCRIPT_GRACE: Duration = Duration::from_secs(5);
/// Commands that may wait for their turn.
pub(super) const BACKLOG: usize = 256;

/// A line from the controller. It counts as unanswered until it is dropped.
pub(crate) struct Command {
    pub(crate) line: Line,
    /// Requested by a later command that interrupts, or after the end of the input.
    pub(crate) stop: Stop,
    pub(crate) received: Instant,
    /// The time since the line before it.
    pause: Duration,
    answered: SyncSender<()>,
}

impl Command {
    /// Whether it may be answered before the commands ahead of it, which a script would not expect.
    pub(crate) fn is_overdue(&self) -> bool {
        self.pause + self.received.elapsed() >= PAUSE
    }
}

impl Drop for Command {
    fn drop(&mut self) {
        let _ = self.answered.try_send(());
    }
}

/// The commands since the last interruption.
struct Batch {
    stop: Stop,
    answered: (SyncSender<()>, Receiver<()>),
}

impl Batch {
    fn new() -> Batch {
        Batch { stop: Stop::default(), answered: mpsc::sync_channel(1) }
    }

    fn command(&self, line: Line, received: Instant, pause: Duration) -> Command {
        Command {
            line,
            stop: self.stop.clone(),
            received,
            pause,
            answered: self.answered.0.clone(),
        }
    }

    /// Waits for the answers, and stops all searches as soon as one takes longer than `grace`.
    fn stop_after(self, grace: Duration) {
        let (own, answers) = self.answered;
        drop(own);
        while answers.recv_timeout(grace).is_ok() {}
        self.stop.request();
    }
}

/// The commands in `input`, up to its end or a line that says `quit`.
pub(super) fn open(input: impl BufRead + Send + 'static) -> io::Result<Receiver<Command>> {
    let (post, inbox) = mpsc::sync_channel(BACKLOG);
    thread::Builder::new().spawn(move || deliver(input, post))?;
    Ok(inbox)
}

fn deliver(mut input: impl BufRead, post: SyncSender<Command>) {
    let mut batch = Batch::new();
    let last_pause = loop {
        let asked = Instant::now();
        let line = whole_line(&mut input);
        let pause = asked.elapsed();
        let Some(line) = line else { break pause };
        let name = first_word(&line.text).0;
        let is_last = name == "quit";
        let grace = match name {
            "ping" => Some(PAUSE.saturating_sub(pause)),
            // In USI the clock may be running.
            "stop" | "ponderhit" | "gameover" => Some(Duration::ZERO),
            _ => None,
        };
        if let Some(grace) = grace {
            std::mem::replace(&mut batch, Batch::new()).stop_after(grace);
        }
        if post.send(batch.command(line, asked + pause, pause)).is_err() || is_last {
            break pause;
        }
    };
    drop(post);
    batch.stop_after(if last_pause > PAUSE { PAUSE } else { SCRIPT_GRACE });
}

/// The next line, without whatever is too long in it. An input that fails has ended.
fn whole_line(input: &mut impl BufRead) -> Option<Line> {
    let line = Line::read(input).ok()??;
    if line.is_cut {
        input.skip_until(b'\n').ok()?;
    }
    Some(line)
}
