//! Scored positions: their bytes, and the disk that holds them.

mod packed;
mod positions;
mod spool;

pub(crate) use packed::{pack, unpack, width};
pub use positions::ScoredPositions;
pub(crate) use positions::{Run, batches};
