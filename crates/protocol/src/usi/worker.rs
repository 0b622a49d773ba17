//! Runs a search on a thread of its own, so that `isready` is answered meanwhile.

use std::io;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use kifuforge_game::Stop;

use crate::line::first_word;
use crate::serving::{Command, Connection};

/// How often the commands that have come are looked at.
const TICK: Duration = Duration::from_millis(20);

/// Each ply of a line takes room on the stack, and a mate can have many hundreds.
const STACK_BYTES: usize = 32 << 20;

/// Gives the result of `search`, which ends at `stop`. Each line that it says is sent at once.
///
/// A script may wait for `readyok` to know that its short search is over, so that comes early only
/// after a pause, or if the search `is_open` and would never end by itself.
pub(super) fn run<T: Send>(
    connection: &mut Connection,
    stop: &Stop,
    is_open: bool,
    search: impl FnOnce(&dyn Fn(String)) -> T + Send,
) -> io::Result<T> {
    let (post, lines) = mpsc::channel();
    let is_due = |command: &Command| {
        let is_question = first_word(&command.line.text).0 == "isready";
        is_question && (is_open || command.is_overdue()) && !stop.is_requested()
    };
    let mut relay = || loop {
        match lines.recv_timeout(TICK) {
            Ok(line) => connection.replies.say(line)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        while connection.take_early(is_due).is_some() {
            connection.replies.say("readyok")?;
        }
    };
    thread::scope(|scope| {
        let work = move || search(&|line| _ = post.send(line));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        let relayed: io::Result<()> = relay().inspect_err(|_| stop.request());
        let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        relayed.map(|()| result)
    })
}
