//! A network whose views are the symmetries of the board.
//!
//! 1. An accumulator has 8 bits and saturates, which takes a third of the instructions that wider
//!    sums do.
//! 2. Each accumulator passes a ReLU and is squared, and the views are added up. So a score does not
//!    depend on the order of the views.
//! 3. The head of the position's phase has some dense layers with ReLU. Its output is a weighted
//!    sum of all values from step 2 on.

mod bytes;
mod forward;
mod inference;
mod portable;
mod rows;
mod weights;

pub use weights::SymmetricNetwork;
