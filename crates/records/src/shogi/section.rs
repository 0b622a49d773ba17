//! The lines of one game, in a format that has many to a game.

use super::{Draft, Sink};
use crate::error::Reading;
use crate::text::Line;
use crate::{Fault, limits};

/// Lines with their numbers, and without white space at their ends.
pub(super) type Lines = [(usize, String)];

#[derive(Default)]
pub(super) struct Section {
    lines: Vec<(usize, String)>,
    first: Option<usize>,
    bytes: usize,
    fault: Option<Fault>,
}

impl Section {
    pub(super) fn add(&mut self, Line { number, text, .. }: Line) {
        self.first.get_or_insert(number);
        self.bytes += text.as_ref().map_or(0, String::len) + 1;
        match text {
            Ok(_) if self.bytes > limits::GAME_BYTES => {
                _ = self.fault.get_or_insert_with(Fault::too_large)
            }
            Ok(text) => self.lines.push((number, text.trim().to_owned())),
            Err(fault) => self.fault = Some(fault),
        }
    }

    /// Gives the game that `parse` finds to `sink`, and begins the next section.
    pub(super) fn hand_over(
        &mut self,
        sink: &mut Sink,
        parse: fn(&Lines) -> Result<Option<Draft>, Fault>,
    ) -> Reading {
        let Section { lines, first, fault, .. } = std::mem::take(self);
        fault
            .map_or_else(|| parse(&lines), Err)
            .transpose()
            .map_or(Ok(()), |game| sink.game(first, game))
    }
}

/// Adds the number of its `line` to a fault, as a game's own place is only its first line.
pub(super) fn on_line(line: usize) -> impl Fn(Fault) -> Fault {
    move |fault| Fault::new(fault.cause(), format!("{fault} (line {line})"))
}
