//! CSV and its kin: a game to a row, with the moves in one column.

mod columns;
mod layout;

use layout::Layout;

use super::aliases::Sink;
use crate::error::Reading;
use crate::text::{Line, Splitter, Text};
use crate::{Fault, limits};

/// Over how many lines a row with quoted cells may run.
const ROW_LINES: usize = 100;

pub(super) fn recognises(head: &str) -> bool {
    Layout::find(head).is_some() || Layout::is_only_a_header(head)
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let Some(layout) = Layout::find(text.head()) else {
        return sink.warn(None, "it has a header, but no games");
    };
    if let Some(warning) = &layout.warning {
        sink.warn(None, warning)?;
    }
    let mut reader = Reader { splitter: Splitter::new(layout.delimiter), layout, open: None };
    while let Some(line) = text.line()? {
        let is_idle = reader.open.is_none() && line.text.as_deref().is_ok_and(str::is_empty);
        if line.number > reader.layout.lines_above && !is_idle {
            reader.line(line, sink)?;
        }
    }
    reader.give_up_open_row(sink)
}

struct Reader {
    layout: Layout,
    splitter: Splitter,
    /// A row that has so far ended inside quotes, and its first line.
    open: Option<(usize, String)>,
}

impl Reader {
    fn line(&mut self, line: Line, sink: &mut Sink) -> Reading {
        if !self.is_continued_by(&line) {
            self.give_up_open_row(sink)?;
        }
        let (first, row) = match (self.open.take(), line.text) {
            (_, Err(fault)) => return sink.game(Some(line.number), Err(fault)),
            (Some((first, row)), Ok(text)) => (first, row + "\n" + &text),
            (None, Ok(text)) => (line.number, text),
        };
        let (cells, is_in_quotes) = self.splitter.split(&row);
        if is_in_quotes {
            self.open = Some((first, row));
            return Ok(());
        }
        match self.layout.game(&cells).transpose() {
            Some(game) if line.is_open => sink.open_ended_game(first, game),
            Some(game) => sink.game(Some(first), game),
            None => Ok(()),
        }
    }

    fn is_continued_by(&mut self, line: &Line) -> bool {
        let (Some((first, row)), Ok(text)) = (&self.open, &line.text) else { return false };
        // A line that closes the open cell has a quote without a partner.
        let closes = text.matches('"').count() % 2 == 1;
        line.number - first < ROW_LINES
            && row.len() + text.len() <= limits::GAME_BYTES
            && (closes || !self.layout.is_whole_row(&self.splitter.split(text).0))
    }

    fn give_up_open_row(&mut self, sink: &mut Sink) -> Reading {
        let Some((first, _)) = self.open.take() else { return Ok(()) };
        sink.game(Some(first), Err(Fault::malformed("a cell lacks its closing quote")))
    }
}
