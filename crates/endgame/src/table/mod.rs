//! What is remembered of positions. Entries hold whole boards, so none is ever taken for another.

mod cache;
mod shared;
mod zeroed;

pub(crate) use cache::Cache;
pub(crate) use shared::{Entry, Table};
