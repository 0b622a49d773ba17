//! Learns a network.
//!
//! A step has two halves, and the threads divide each in its own way.
//!
//! 1. Each thread takes some of the batch's samples, runs them forward and backward, and writes what
//!    the gradient needs on a *tape*.
//! 2. Each thread takes some of the weights, reads all tapes in the order of the samples, and
//!    updates those weights.
//!
//! So no sum depends on the number of threads.

mod adam;
mod backprop;
mod kernels;
mod nnue;
mod symmetric;

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::Model;
use kifuforge_store::FormatError;

use crate::TrainError;
use crate::learner::Learner;
use crate::recipe::NetworkKeys;

/// A learner of the network of `start`, or of a new one if it has none. The linear part stays.
pub(crate) fn learner<F: FeatureSet>(
    start: &Model<F>,
    keys: &NetworkKeys,
    damping: f32,
    seed: u64,
) -> Result<Box<dyn Learner<F>>, TrainError> {
    let shape = keys.shape(F::Game::UNIT);
    let unusable = |cause| TrainError::Features(FormatError::content(cause));
    let inputs = shape.sparse_inputs::<F>().map_err(unusable)?;
    Ok(if shape.design.is_nnue() {
        Box::new(nnue::NnueLearner::new(start, inputs, keys, seed))
    } else {
        Box::new(symmetric::NetworkLearner::new(start, inputs, keys, damping, seed))
    })
}
