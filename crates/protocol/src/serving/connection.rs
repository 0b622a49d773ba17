use std::fmt::{self, Display};
use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;

use super::inbox::{self, Command};
use crate::{gtp, nboard, usi};

/// A language between an engine and its controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// Version 2 of the protocol of the NBoard GUI.
    NBoard,
    /// Version 2 of the Go Text Protocol, as Othello programs use it.
    Gtp,
    /// The Universal Shogi Interface.
    Usi,
}

impl Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Protocol::NBoard => "NBoard",
            Protocol::Gtp => "GTP",
            Protocol::Usi => "USI",
        })
    }
}

/// The engine's end of a protocol.
pub(crate) trait Session {
    /// Carries out a command, and says whether more are welcome.
    fn obey(&mut self, command: &Command, out: &mut Replies) -> io::Result<ControlFlow<()>>;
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
    /// What was read to tell the protocol, and is still to be obeyed.
    peeked: Option<Command>,
    replies: Replies<'a>,
}

impl<'a> Connection<'a> {
    /// Begins to read `input`, on a thread that ends with it.
    pub fn new(input: impl BufRead + Send + 'static, output: impl Write + 'a) -> io::Result<Self> {
        let replies = Replies(Box::new(output));
        Ok(Connection { inbox: inbox::open(input)?, peeked: None, replies })
    }

    /// Waits for the first command of a known protocol, or gives `None` if the input ends first.
    ///
    /// Other lines are refused as GTP would refuse them: its controllers wait for an answer, and
    /// those of other protocols ignore one.
    pub fn detect(&mut self) -> io::Result<Option<Protocol>> {
        while let Some(command) = self.next() {
            let protocol = if nboard::knows(&command.line.text) {
                Protocol::NBoard
            } else if usi::knows(&command.line.text) {
                Protocol::Usi
            } else if gtp::knows(&command.line.text) {
                Protocol::Gtp
            } else {
                gtp::refuse(&command.line.text, &mut self.replies)?;
                continue;
            };
            self.peeked = Some(command);
            return Ok(Some(protocol));
        }
        Ok(None)
    }

    pub(crate) fn serve(mut self, mut session: impl Session) -> io::Result<()> {
        while let Some(command) = self.next() {
            if session.obey(&command, &mut self.replies)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn next(&mut self) -> Option<Command> {
        self.peeked.take().or_else(|| self.inbox.recv().ok())
    }
}
