//! What an NNUE sees of shogi, and its accumulators during a search.

mod bona_piece;
mod evaluator;
mod inputs;

pub(crate) use bona_piece::{NUMBERS, bona_pieces};
pub(crate) use evaluator::NetworkEvaluator;
pub(crate) use inputs::Inputs;
