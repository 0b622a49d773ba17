//! The transposition tables. Entries hold whole boards, so none is ever taken for another.

mod bucket;
mod cache;
mod entry;
mod shared;
mod zeroed;

pub(crate) use cache::Cache;
pub(crate) use entry::Entry;
pub(crate) use shared::TranspositionTable;
