//! Features over material and over every two pieces, after Bonanza's.

mod evaluator;
mod features;
mod folding;
mod insight;
mod layout;
mod partners;
mod relative;
mod sparse;

pub use evaluator::PairEvaluator;
pub use features::Pairs;
pub use layout::{Layout, Relation};
