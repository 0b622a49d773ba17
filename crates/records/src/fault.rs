use std::fmt;

use kifuforge_game::{NotationError, ReplayError};
use serde::Serialize;

use crate::limits;

/// What is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{detail}")]
pub struct Fault {
    cause: Cause,
    detail: String,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A move breaks the rules.
    IllegalMove,
    /// The record breaks its format, or can be read in two ways.
    Malformed,
    /// The record has neither moves nor a position.
    NoMoves,
    /// It is of another game, board size or set of rules.
    OtherVariant,
    /// It breaks off.
    Cut,
    /// It is past a bound on size or depth.
    Limit,
    /// The file is damaged, or the system will not read it.
    Unreadable,
}

impl Fault {
    /// The kind of fault.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    pub(crate) fn new(cause: Cause, detail: impl ToString) -> Fault {
        Fault { cause, detail: detail.to_string() }
    }

    pub(crate) fn malformed(detail: impl ToString) -> Fault {
        Fault::new(Cause::Malformed, detail)
    }

    pub(crate) fn cut() -> Fault {
        Fault::new(Cause::Cut, "the file is cut short here")
    }

    /// A binary record that ends early, as another file was joined on.
    pub(crate) fn partial(found: usize, length: usize) -> Fault {
        Fault::new(Cause::Cut, format!("it has only {found} of its {length} bytes"))
    }

    pub(crate) fn no_position() -> Fault {
        Fault::malformed("its bytes are no position")
    }

    pub(crate) fn foreign_rest() -> Fault {
        let limit = limits::FOREIGN_BYTES >> 20;
        let detail = format!(
            "given up, as no position is within the limit of {limit} MiB\n  \
             hint: the file is damaged, or one of another format was joined to it"
        );
        Fault::new(Cause::Limit, detail)
    }

    pub(crate) fn too_large() -> Fault {
        let limit = limits::GAME_BYTES >> 20;
        Fault::new(Cause::Limit, format!("it is larger than the limit of {limit} MiB for one game"))
    }

    pub(crate) fn too_deep(what: &str, limit: usize) -> Fault {
        Fault::new(Cause::Limit, format!("{what} nest deeper than the limit of {limit} levels"))
    }
}

impl From<ReplayError> for Fault {
    fn from(error: ReplayError) -> Fault {
        Fault::new(Cause::IllegalMove, error)
    }
}

impl From<NotationError> for Fault {
    fn from(error: NotationError) -> Fault {
        Fault::malformed(error)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cause::IllegalMove => "illegal move",
            Cause::Malformed => "malformed",
            Cause::NoMoves => "no moves",
            Cause::OtherVariant => "other size or variant",
            Cause::Cut => "cut short",
            Cause::Limit => "past a limit",
            Cause::Unreadable => "unreadable",
        })
    }
}

/// `text` with `?` for each character that could steer a terminal or reorder a line.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |sign| matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|sign: char| sign.is_control() || reorders(sign), "?")
}

/// The beginning of `text`, in quotes and safe to print.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
