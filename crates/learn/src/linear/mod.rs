//! Learns the weights of a model's features.

mod backprop;
mod gradient;
mod learner;
mod optimiser;
mod weights;

pub(crate) use learner::learner;
