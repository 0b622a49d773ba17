//! Learns a network in floats.
//!
//! A step has two halves, and the threads divide each in its own way.
//!
//! 1. Each thread takes some of the batch's samples, runs them forward and backward, and writes what
//!    the gradient needs on a *tape*.
//! 2. Each thread takes some of the weights, reads all tapes in the order of the samples, and
//!    updates those weights.
//!
//! So no sum depends on the number of threads.

mod adagrad;
mod adam;
mod kernels;
mod learner;
mod optimiser;
mod passes;
mod tape;
mod weights;

pub(crate) use learner::learner;

#[cfg(test)]
mod tests;
