//! Text as people save it: any encoding, any line end, and facts in any spelling.

mod cells;
mod date;
mod decoder;
mod encoding;
mod values;

use std::io::Read;

pub(crate) use cells::Splitter;
pub(crate) use date::date;
use decoder::Decoder;
pub(crate) use values::{known, narrow, number, rating};

use crate::error::{Halt, Reading};
use crate::{Cause, Fault, limits};

/// The text of a file as a stream. Every line end has become `\n`.
pub(crate) struct Text<'a> {
    decoder: Decoder<'a>,
    block: String,
    /// How much of `block` has been read.
    at: usize,
    line: usize,
    /// The bytes decoded since the last [`Text::mark_end`].
    endless: usize,
}

/// A line without its end.
pub(crate) struct Line {
    pub(crate) number: usize,
    /// A fault if the line is too long.
    pub(crate) text: Result<String, Fault>,
    /// Whether the file ends in this line, without a line end.
    pub(crate) is_open: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn new(content: &'a mut dyn Read) -> Reading<Self> {
        let decoder = Decoder::new(content);
        let mut text = Text { decoder, block: String::new(), at: 0, line: 1, endless: 0 };
        text.fill()?;
        Ok(text)
    }

    /// The beginning, by which the format is told. Ask before reading.
    pub(crate) fn head(&self) -> &str {
        &self.block
    }

    /// Whether there is only white space. This uses the text up.
    pub(crate) fn is_blank(&mut self) -> Reading<bool> {
        while let Some(letter) = self.next()? {
            if !letter.is_whitespace() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The number of the line that is read next.
    pub(crate) fn line_number(&self) -> usize {
        self.line
    }

    /// Notes the end of a game, for a reader that does not go by lines.
    pub(crate) fn mark_end(&mut self) {
        self.endless = 0;
    }

    /// Whether the line that is read next begins with `prefix`.
    pub(crate) fn goes_on_with(&mut self, prefix: &str) -> Reading<bool> {
        Ok(self.fill()? && self.block[self.at..].starts_with(prefix))
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Reading<Option<char>> {
        self.fill()?;
        let letter = self.block[self.at..].chars().next();
        self.at += letter.map_or(0, char::len_utf8);
        self.line += usize::from(letter == Some('\n'));
        Ok(letter)
    }

    pub(crate) fn line(&mut self) -> Reading<Option<Line>> {
        if !self.fill()? {
            return Ok(None);
        }
        let (mut text, mut is_open) = (String::new(), true);
        while is_open && self.fill()? {
            let rest = &self.block[self.at..];
            let end = rest.find('\n');
            if text.len() <= limits::GAME_BYTES {
                text += &rest[..end.unwrap_or(rest.len())];
            }
            self.at += end.map_or(rest.len(), |end| end + 1);
            is_open = end.is_none();
        }
        if !text.is_empty() {
            self.mark_end();
        }
        self.line += 1;
        let text =
            if text.len() <= limits::GAME_BYTES { Ok(text) } else { Err(Fault::too_large()) };
        Ok(Some(Line { number: self.line - 1, text, is_open }))
    }

    /// Makes sure that some of `block` is unread, unless the text is at its end.
    #[inline]
    fn fill(&mut self) -> Reading<bool> {
        while self.at == self.block.len() {
            let Some(block) = self.decoder.next_block()? else { return Ok(false) };
            self.endless += block.len();
            (self.block, self.at) = (block, 0);
            if self.endless > limits::ENDLESS_BYTES {
                return Err(self.giving_up());
            }
        }
        Ok(true)
    }

    #[cold]
    fn giving_up(&self) -> Halt {
        let (line, limit) = (self.line, limits::ENDLESS_BYTES >> 20);
        let detail =
            format!("given up at line {line}: no game ends within the limit of {limit} MiB");
        Halt::Refused(Fault::new(Cause::Limit, detail))
    }
}
