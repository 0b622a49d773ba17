//! A quantised network in the manner of NNUE.
//!
//! 1. The *feature transformer* has a row of weights for each sparse input. In each view of a
//!    position, the bias and that view's rows add up to an *accumulator*. It has 8 bits and
//!    saturates, which takes a third of the instructions that wider sums do.
//! 2. Each accumulator passes a ReLU and is squared, and the views are added up. So a score does not
//!    depend on the order of the views.
//! 3. The *head* of the position's phase has some dense layers with ReLU. Its output is a weighted
//!    sum of all values from step 2 on.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bytes;
mod inference;
mod portable;
mod rows;
mod shape;
mod weights;

pub use shape::{Layer, Shape};
pub use weights::Network;
