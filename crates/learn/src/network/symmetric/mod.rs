//! Learns a network whose views are symmetries, in floats.

mod adagrad;
mod heads;
mod learner;
mod optimiser;
mod passes;
mod tape;
mod weights;

pub(super) use learner::NetworkLearner;

#[cfg(test)]
mod tests;
