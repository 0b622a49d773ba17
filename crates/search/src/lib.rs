//! Finds the best moves of any game, given an evaluator.

mod analysis;
mod engine;
mod limits;

pub use analysis::{Analysis, Certainty, Line};
pub use engine::{Engine, RandomMover};
pub use limits::{Clock, Limits};
