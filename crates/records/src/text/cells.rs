//! Splits a row by itself. A reader of whole files would let one lost quote swallow the rows
//! that follow.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// Stands for the delimiter while a row is split, as that may have several bytes.
const SEPARATOR: &str = "\u{1f}";

thread_local! {
    /// Building one takes longer than reading a small file. A row may have line feeds in its
    /// quotes, but no text has a carriage return left.
    static READER: RefCell<Reader> = ReaderBuilder::new()
        .delimiter(SEPARATOR.as_bytes()[0])
        .terminator(Terminator::Any(b'\r'))
        .build()
        .into();
}

pub(crate) struct Splitter {
    delimiter: &'static str,
}

impl Splitter {
    pub(crate) fn new(delimiter: &'static str) -> Splitter {
        Splitter { delimiter }
    }

    /// The cells of `row`, and whether it ends inside quotes. There is at least one.
    pub(crate) fn split(&self, row: &str) -> (Vec<String>, bool) {
        READER.with_borrow_mut(|reader| self.split_with(reader, row))
    }

    /// Like [`Splitter::split`], but it copies nothing from a row without quotes.
    pub(crate) fn cells<'a>(&self, row: &'a str) -> (Vec<Cow<'a, str>>, bool) {
        match *self.delimiter.as_bytes() {
            [sign] if !row.contains('"') => {
                (row.split(char::from(sign)).map(|cell| cell.trim().into()).collect(), false)
            }
            _ => {
                let (cells, is_open) = self.split(row);
                (cells.into_iter().map(Cow::Owned).collect(), is_open)
            }
        }
    }

    fn split_with(&self, reader: &mut Reader, row: &str) -> (Vec<String>, bool) {
        let row = row.replace(self.delimiter, SEPARATOR) + "\r";
        let (mut rest, mut cells, mut cell) = (row.as_str(), Vec::new(), vec![0; row.len() + 1]);
        reader.reset();
        loop {
            // People put a space before an opening quote.
            rest = rest.trim_start_matches(|sign: char| sign.is_whitespace() && sign != '\r');
            let (result, read, written) = reader.read_field(rest.as_bytes(), &mut cell);
            let text = String::from_utf8_lossy(&cell[..written]).replace(SEPARATOR, self.delimiter);
            cells.push(text.trim().to_owned());
            match result {
                ReadFieldResult::Field { record_end: false } => rest = &rest[read..],
                ReadFieldResult::Field { record_end: true } => return (cells, false),
                _ => return (cells, written > 0),
            }
        }
    }

    /// The cells of the row that begins on each of `lines`: none where a quoted cell runs on.
    pub(crate) fn rows(&self, lines: &[&str]) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        while rows.len() < lines.len() {
            let rest = &lines[rows.len()..];
            let attempt = |count: usize| (count, self.split(&rest[..count].join("\n")));
            let closed = (1..=rest.len().min(10)).map(attempt).find(|(_, (_, is_open))| !is_open);
            let (count, (cells, _)) = closed.unwrap_or_else(|| attempt(1));
            rows.push(cells);
            rows.resize(rows.len() + count - 1, Vec::new());
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hold_delimiters_and_doubled_quotes() {
        let splitter = Splitter::new(",");
        let (cells, is_open) = splitter.split(r#" 1, "a, ""b""" ,c"d,"#);
        assert_eq!(cells, ["1", r#"a, "b""#, r#"c"d"#, ""]);
        assert!(!is_open);
        assert!(splitter.split(r#"1,"a"#).1);
        assert_eq!(splitter.split(" "), (vec![String::new()], false));
        assert_eq!(Splitter::new("，").split(r#"a,b，"c，d""#).0, ["a,b", "c，d"]);
    }
}
