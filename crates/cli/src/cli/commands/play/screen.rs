use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use kifuforge_library::Board;
use kifuforge_library::text::printable;

use super::board::{Looks, Painter};
use crate::cli::failure::Result;

/// Nobody types more bytes than this on a line.
const LONGEST_LINE: u64 = 4096;

/// The terminal, or whatever stands in for it.
pub(super) struct Screen {
    out: Box<dyn Write>,
    painter: Painter,
}

impl Screen {
    pub(super) fn new(stream: impl RawStream + AsLockedWrite + 'static, looks: Looks) -> Screen {
        let out = AutoStream::new(stream, looks.wish());
        Screen {
            painter: looks.painter(out.current_choice() != ColorChoice::Never),
            out: Box::new(out),
        }
    }

    pub(super) fn say(&mut self, text: impl Display) -> Result {
        Ok(writeln!(self.out, "{}", printable(&text))?)
    }

    pub(super) fn show(&mut self, board: &Board) -> Result {
        Ok(writeln!(self.out, "\n{}\n", self.painter.draw(board))?)
    }

    /// The line typed after `prompt`, or `None` at the end of the input.
    pub(super) fn ask(&mut self, prompt: impl Display) -> Result<Option<String>> {
        write!(self.out, "{prompt}> ")?;
        self.out.flush()?;
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_LINE
            && !bytes.ends_with(b"\n")
        {
            input.skip_until(b'\n')?;
        }
        // A terminal has echoed the end of the line already.
        if bytes.is_empty() || !input.is_terminal() {
            self.say("")?;
        }
        Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).trim().to_owned()))
    }
}
