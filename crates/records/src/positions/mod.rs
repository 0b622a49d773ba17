//! CSV with a row for each position, which every game reads and writes.

mod layout;
mod read;
mod write;

pub(crate) use read::{Cells, NAME, format, read, recognises, score};
pub(crate) use write::Positions;
