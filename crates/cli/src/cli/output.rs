//! Results go to standard output, and all else to standard error. Unlike `println!`, nothing
//! here panics on a closed pipe, and no text can steer the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use kifuforge_library::text::printable;
use serde::Serialize;

use crate::cli::failure::{Failure, Result};
use crate::cli::progress;

/// How and where a command prints its result.
#[derive(Clone, Copy)]
pub(crate) struct Printer {
    json: bool,
    /// Whether the command's file is standard output, so that the result must go elsewhere.
    gives_way: bool,
}

impl Printer {
    pub(crate) fn new(json: bool) -> Printer {
        Printer { json, gives_way: false }
    }

    /// For a command that writes `file`.
    pub(crate) fn beside(self, file: &Path) -> Printer {
        Printer { gives_way: ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&file), ..self }
    }

    /// Prints `json` under `--json`, and otherwise `text`.
    pub(crate) fn print(self, json: &impl Serialize, text: impl Display) -> Result {
        progress::clear();
        let text = match self.json {
            true => serde_json::to_string(json).map_err(Failure::new)?,
            false => printable(&text),
        };
        match self.gives_way {
            true => Ok(writeln!(io::stderr(), "{text}")?),
            false => Ok(writeln!(io::stdout(), "{text}")?),
        }
    }

    /// Prints a job's result, or the part of it that its error has.
    pub(crate) fn show<T: Serialize + Display + 'static>(
        self,
        outcome: kifuforge_library::Result<T>,
    ) -> Result {
        match outcome {
            Ok(result) => self.print(&result, &result),
            Err(error) => {
                // The error matters more than whether this gets through.
                let _ = error.partial::<T>().map(|result| self.print(result, result));
                Err(error.into())
            }
        }
    }

    /// Prints the `result` of a job that has written `file`.
    pub(crate) fn wrote(self, file: &Path, result: impl Serialize + Display) -> Result {
        self.beside(file).print(&result, format_args!("wrote {}: {result}", file.display()))
    }

    /// Standard output, for the `product` of a command that has no file to write.
    pub(crate) fn stream(self, product: &str) -> Result<impl Write> {
        if self.json {
            let clash = format!("--json and the {product} cannot share standard output");
            return Err(Failure::usage(clash + "\n  hint: add -o FILE"));
        }
        Ok(io::BufWriter::new(io::stdout().lock()))
    }
}

/// Prints a line of a result.
pub(crate) fn line(text: impl Display) -> Result {
    Printer::new(false).print(&(), text)
}

/// Tells the user something beside the result.
pub(crate) fn note(text: impl Display) {
    progress::clear();
    let _ = writeln!(io::stderr(), "{}", printable(&text));
}
