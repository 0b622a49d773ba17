//! The log of a match, from which all tallies come.

mod file;
mod growth;
mod match_log;
mod merge;
mod pair;
mod tally;
mod text;

pub(crate) use file::LogFile;
pub use match_log::MatchLog;
pub use pair::Cause;
pub(crate) use pair::{Ending, Pair, Played};
pub(crate) use tally::Tally;
