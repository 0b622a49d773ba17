use std::io;

use kifuforge_othello::Othello;

use crate::gtp::GtpSession;
use crate::nboard::NBoardSession;
use crate::{Connection, Protocol, Server};

impl Server<Othello> {
    /// Answers commands until the input ends or says `quit`. No line does it any harm, so the
    /// errors are an output that fails, and a protocol that is not for Othello.
    pub fn serve(mut self, protocol: Protocol, connection: Connection) -> io::Result<()> {
        self.new_game();
        match protocol {
            Protocol::NBoard => connection.serve(NBoardSession::new(self)),
            Protocol::Gtp => connection.serve(GtpSession::new(self)),
            Protocol::Usi => Err(io::Error::new(io::ErrorKind::InvalidInput, "USI is for shogi")),
        }
    }
}
