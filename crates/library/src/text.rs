//! Numbers, tables and users' text, as results and messages show them.

use std::fmt::Display;
use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};
use serde::Serializer;
use serde_json::Value;

/// A count with its thousands set apart: `131,737`.
pub fn count(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", count(large / 1000), large % 1000),
    }
}

/// A count of things: `1 game`, `2 games`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `text` without the characters that would steer a terminal. Names in files and of files are
/// other people's text.
pub fn printable(text: &dyn Display) -> String {
    let steers = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    text.to_string().replace(steers, "\u{fffd}")
}

/// Rows in columns, the first aligned left and the others right.
pub(crate) fn table(rows: Vec<Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if place == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if place == 0 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt()
}

/// A row of a [`table`], from any values that can be shown.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

/// What does not apply is left out, so that a `null` is never mistaken for a failed figure.
pub(crate) fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => {
            let present = fields.into_iter().filter(|(_, field)| !field.is_null());
            present.map(|(key, field)| (key, without_nulls(field))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        plain => plain,
    }
}

/// Serialises a path, even one that is not Unicode.
pub(crate) fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}
