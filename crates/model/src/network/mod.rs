//! Quantised networks over sparse inputs.
//!
//! The *feature transformer* has a row of weights for each sparse input. In each view of a position,
//! the bias and that view's rows add up to an *accumulator*. A *head* of small dense layers turns
//! the accumulators into a score. The two [designs](Design) differ in how.

mod any;
mod design;
mod nnue;
mod numbers;
mod shape;
mod simd;
mod symmetric;

pub use any::Network;
pub use design::Design;
pub use nnue::{Head, Nnue};
pub use shape::{Layer, Shape};
pub use symmetric::SymmetricNetwork;
