//! Lines from another program, which may be of any length and in any encoding.

use std::io::{self, BufRead, Read};

/// The limit on a line, far above any real command or answer.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 18;

/// A line, or the beginning of one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// The text, without white space at its ends. Invalid UTF-8 is replaced.
    pub(crate) text: String,
    /// Whether it reached [`MAX_LINE_BYTES`], so that its rest is still unread.
    pub(crate) is_cut: bool,
}

impl Line {
    /// The next line, or `None` at the end of the input.
    pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
        let is_cut = bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim().to_owned();
        Ok((!bytes.is_empty()).then_some(Line { text, is_cut }))
    }
}

/// The first word of `text`, and what follows it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The beginning of `text` for a message, on one line and harmless to a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 240;
    let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
    let ellipsis = text.chars().nth(LONGEST).map(|_| '…');
    text.chars().take(LONGEST).map(printable).chain(ellipsis).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_a_byte_order_mark_and_invalid_bytes_do_no_harm() {
        let mut input = &b"\xef\xbb\xbfnboard 2\r\n\xff\ngo"[..];
        let lines = std::iter::from_fn(|| Line::read(&mut input).unwrap()).map(|line| line.text);
        assert_eq!(lines.collect::<Vec<_>>(), ["nboard 2", "\u{fffd}", "go"]);
    }

    #[test]
    fn an_endless_line_is_cut() {
        let line = Line::read(&mut io::BufReader::new(io::repeat(b'x'))).unwrap().unwrap();
        assert_eq!((line.text.len(), line.is_cut), (MAX_LINE_BYTES, true));
    }
}
