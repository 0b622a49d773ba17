//! The lines of one game, in a format that has many to a game.

use kifuforge_shogi::Shogi;

use super::scoresheet::Draft;
use crate::error::Reading;
use crate::text::Line;
use crate::{Fault, limits};

pub(super) type Sink<'a> = crate::sink::Sink<'a, Shogi>;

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
            Ok(text) => self.lines.push((number, text.replace('\0', "").trim().to_owned())),
            Err(fault) => self.fault = Some(fault),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub(super) fn append(&mut self, later: Section) {
        self.fault = self.fault.take().or(later.fault);
        for (number, text) in later.lines {
            self.add(Line { number, text: Ok(text), is_open: false });
        }
    }

    /// Gives the game that `parse` finds to `sink`.
    pub(super) fn hand_over(
        self,
        sink: &mut Sink,
        parse: fn(&Lines) -> Result<Option<Draft>, Fault>,
    ) -> Reading {
        let Section { lines, first, fault, .. } = self;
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
