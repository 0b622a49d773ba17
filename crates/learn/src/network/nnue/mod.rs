//! Learns an NNUE.
//!
//! The forward pass is the engine's own, in integers, so the two cannot disagree. The backward pass
//! takes rounding to change nothing, and steps a float behind each weight. That is known as
//! quantisation-aware training with a straight-through estimator.

mod kernels;
mod learner;
mod optimiser;
mod passes;
mod tape;
mod vector;
mod weights;

pub(super) use learner::NnueLearner;

#[cfg(test)]
mod tests;
