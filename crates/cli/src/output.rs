//! Results go to standard output, and all else to standard error. Unlike `println!`, nothing
//! here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::Value;

use crate::exit::Usage;
use crate::options::Options;

static GIVES_WAY: AtomicBool = AtomicBool::new(false);

/// Sends results to standard error too, because a file is being written to standard output.
pub(crate) fn give_way() {
    GIVES_WAY.store(true, Ordering::Relaxed);
}

/// Prints a command's result: `json` under `--json`, and otherwise `text`.
pub(crate) fn result(options: &Options, json: &impl Serialize, text: impl Display) -> Result<()> {
    if options.json { line(serde_json::to_string(json)?) } else { line(text) }
}

/// Prints a line of a result.
pub(crate) fn line(text: impl Display) -> Result<()> {
    if GIVES_WAY.load(Ordering::Relaxed) {
        note(text);
        return Ok(());
    }
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints what a step of a long command came to. A closed pipe is no reason to leave the rest undone.
pub(crate) fn step(options: &Options, text: impl Display) {
    if options.json { note(text) } else { _ = line(text) }
}

/// Fails if the JSON would be mixed with the `product` of a command that has no file to write.
pub(crate) fn keep_json_apart(options: &Options, file: Option<&Path>, product: &str) -> Result<()> {
    if options.json && file.is_none() {
        let clash = format!("--json and the {product} cannot share standard output");
        bail!(Usage(clash + "\n  hint: add -o FILE"));
    }
    Ok(())
}

/// Tells the user something beside the result.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// Tells the user of trouble that the command survives.
pub(crate) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// A count with its thousands set apart: `131,737`.
pub(crate) fn count(number: impl TryInto<u64>) -> impl Display {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// A count of things: `1 game`, `2 games`.
pub(crate) fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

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

/// Text from a file, which must not steer the terminal.
pub(crate) fn harmless(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
