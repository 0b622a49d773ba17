use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;

use super::inbox::{self, BACKLOG, Command};

/// The engine's end of a protocol.
pub(crate) trait Session {
    /// Carries out a command, and says whether to go on.
    fn handle(&mut self, command: &Command, out: &mut Replies) -> io::Result<ControlFlow<()>>;
}

/// Where answers go.
pub(crate) struct Replies<'a>(Box<dyn Write + 'a>);

impl Replies<'_> {
    /// Sends a line, in one piece and at once.
    pub(crate) fn say(&mut self, line: impl Display) -> io::Result<()> {
        self.0.write_all(format!("{line}\n").as_bytes())?;
        self.0.flush()
    }
}

/// The two streams between a [`crate::Server`] and its controller.
pub struct Connection<'a> {
    inbox: Receiver<Command>,
    /// What was taken from the inbox to look at, and is still to be handled.
    pub(crate) waiting: VecDeque<Command>,
    pub(crate) replies: Replies<'a>,
}

impl<'a> Connection<'a> {
    /// Begins to read `input`, on a thread that ends with it.
    pub fn new(input: impl BufRead + Send + 'static, output: impl Write + 'a) -> io::Result<Self> {
        let replies = Replies(Box::new(output));
        Ok(Connection { inbox: inbox::open(input)?, waiting: VecDeque::new(), replies })
    }

    pub(crate) fn serve(mut self, mut session: impl Session) -> io::Result<()> {
        while let Some(command) = self.next() {
            if session.handle(&command, &mut self.replies)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn next(&mut self) -> Option<Command> {
        self.waiting.pop_front().or_else(|| self.inbox.recv().ok())
    }

    /// Takes the first `wanted` command out of its turn, if one has come.
    pub(crate) fn take_early(&mut self, wanted: impl Fn(&Command) -> bool) -> Option<Command> {
        let room = BACKLOG.saturating_sub(self.waiting.len());
        self.waiting.extend(self.inbox.try_iter().take(room));
        self.waiting.remove(self.waiting.iter().position(wanted)?)
    }
}
