//! Text between the games of a file, which may hold games of another format.

use super::aliases::Sink;
use super::aside::CONVINCING;
use super::runs::runs;
use crate::Fault;
use crate::error::Reading;
use crate::fault::quoted;

/// How much of a line is looked at.
const MAX_BYTES: usize = 1024;

/// The line that a reader is skipping.
#[derive(Default)]
pub(super) struct Skipped(String);

impl Skipped {
    /// Skips one more `sign`. `line` is the number of the line that is read next.
    pub(super) fn push(&mut self, sign: char, line: usize, sink: &mut Sink) -> Reading {
        if sign == '\n' {
            return self.finish(line - 1, sink);
        }
        if self.0.len() < MAX_BYTES {
            self.0.push(sign);
        }
        Ok(())
    }

    /// Ends the skipped text on `line`, and rejects it if it looks like a game.
    pub(super) fn finish(&mut self, line: usize, sink: &mut Sink) -> Reading {
        let text = std::mem::take(&mut self.0);
        let has_moves = || runs(&text).iter().any(|run| run.weight() >= CONVINCING);
        let is_remark = text.is_empty() || text.trim_start().starts_with(['#', '%', '/']);
        if !is_remark && (has_markup(&text) || has_moves()) {
            return sink.game(Some(line), Err(other_format()));
        }
        if is_remark { Ok(()) } else { warn_of_moves(&text, line, sink) }
    }
}

/// Warns if `text`, which stands between games and is skipped, has a row of moves.
pub(super) fn warn_of_moves(text: &str, line: usize, sink: &mut Sink) -> Reading {
    let Some(run) = runs(text).into_iter().find(|run| run.weight() > 1) else { return Ok(()) };
    let moves = quoted(&run.move_text());
    sink.warn(Some(line), format!("skipped: {moves} looks like moves, but belongs to no game"))
}

/// Whether a game of GGF, SGF or JSON begins in `line`.
pub(super) fn has_markup(line: &str) -> bool {
    ["(;GM[", "(;FF[", "\"moves\":"].iter().any(|mark| line.contains(mark))
}

pub(super) fn other_format() -> Fault {
    Fault::malformed(
        "it is in another format than the rest of the file\n  \
         hint: give each format a file of its own",
    )
}
