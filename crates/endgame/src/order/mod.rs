//! Move ordering from the board alone: fastest first.
//!
//! The best move to try is not the strongest, but the one that fails high with the least work.
//! That is mostly the one which leaves the opponent the least mobility.

mod child;
mod queue;

pub(crate) use child::Child;
pub(crate) use queue::{CAPACITY, Queue};
