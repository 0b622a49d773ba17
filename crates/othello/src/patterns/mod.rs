//! Pattern features: each way to fill a set of squares has a weight.
//!
//! A pattern's index has one base-3 digit for each square, the first square the most significant:
//! 0 for the opponent's disc, 1 for empty and 2 for the mover's disc. The pattern is laid on the
//! board once for each distinct set of squares that the symmetries give, and all these
//! *placements* share one table. Indices that are mirror images share an entry of it.
//!
//! A network's inputs are indexed in the same way, but under all eight symmetries and unfolded.

mod evaluator;
mod features;
mod folding;
mod galleries;
mod indexer;
mod inputs;
mod insight;
mod lane_entries;
mod layout;
mod lines;
mod lookup;
mod move_indexer;
mod sparse;
mod tables;

pub use evaluator::{Indices, PatternEvaluator};
pub use layout::{Layout, Pattern};
pub use tables::Patterns;
