//! Tells which protocol a controller speaks, and serves an Othello engine over the chosen one.

use std::fmt::{self, Display};
use std::io;

use kifuforge_othello::Othello;

use crate::gtp::{self, GtpSession};
use crate::nboard::{self, NBoardSession};
use crate::serving::{Connection, Server};
use crate::usi;

/// A protocol between an engine and its controller.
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

impl Connection<'_> {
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
            self.waiting.push_front(command);
            return Ok(Some(protocol));
        }
        Ok(None)
    }
}

impl Server<Othello> {
    /// Answers commands until the input ends or says `quit`. A bad line is no error: it
    /// fails only if the output does, or if the protocol is not for Othello.
    pub fn serve(mut self, protocol: Protocol, connection: Connection) -> io::Result<()> {
        self.new_game();
        match protocol {
            Protocol::NBoard => connection.serve(NBoardSession::new(self)),
            Protocol::Gtp => connection.serve(GtpSession::new(self)),
            Protocol::Usi => Err(io::Error::new(io::ErrorKind::InvalidInput, "USI is for shogi")),
        }
    }
}
