//! Reads commands on a thread of its own, so that one can stop the search of another.
//!
//! A GUI and a script send the same commands and want different things. A GUI that sends `ping`,
//! or goes away, wants the search to stop. A script sends everything at once and wants every
//! answer in full. What tells them apart is the pause before the line.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use kifuforge_game::Stop;

use crate::line::{Line, first_word};

/// Lines that follow each other within this time belong to a script. Its searches get that long
/// before an interruption takes effect.
const PAUSE: Duration = Duration::from_millis(250);
/// How long a search may go on when nobody may be left to hear its result.
const LAST_CALL: Duration = Duration::from_secs(2);
/// Commands that may wait for their turn.
const BACKLOG: usize = 256;

/// A line from the controller. It counts as unanswered until it is dropped.
pub(crate) struct Command {
    pub(crate) line: Line,
    /// Requested by a later command that interrupts.
    stop: Stop,
    endless: Stop,
    _unanswered: Sender<()>,
}

impl Command {
    /// The switch that stops this command's search. One that `is_endless` is also stopped by the
    /// end of a script.
    pub(crate) fn stop(&self, is_endless: bool) -> &Stop {
        if is_endless { &self.endless } else { &self.stop }
    }
}

/// The commands since the last interruption.
struct Batch {
    stop: Stop,
    endless: Stop,
    unanswered: (Sender<()>, Receiver<()>),
}

impl Batch {
    fn new() -> Batch {
        Batch { stop: Stop::default(), endless: Stop::default(), unanswered: mpsc::channel() }
    }

    fn command(&self, line: Line) -> Command {
        let (stop, endless) = (self.stop.clone(), self.endless.clone());
        Command { line, stop, endless, _unanswered: self.unanswered.0.clone() }
    }

    /// Stops the endless searches, or `all`, unless they are over within `grace`.
    fn stop_after(self, grace: Duration, all: bool) {
        let (own, answered) = self.unanswered;
        drop(own);
        // Nothing is ever sent, so this returns early only when the last command is dropped.
        let _ = answered.recv_timeout(grace);
        self.endless.request();
        if all {
            self.stop.request();
        }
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
        if name == "ping" {
            std::mem::replace(&mut batch, Batch::new())
                .stop_after(PAUSE.saturating_sub(pause), true);
        }
        if post.send(batch.command(line)).is_err() || is_last {
            break pause;
        }
    };
    drop(post);
    batch.stop_after(LAST_CALL, last_pause > PAUSE);
}

/// The next line, without whatever is too long in it. An input that fails has ended.
fn whole_line(input: &mut impl BufRead) -> Option<Line> {
    let line = Line::read(input).ok()??;
    if line.is_cut {
        input.skip_until(b'\n').ok()?;
    }
    Some(line)
}
