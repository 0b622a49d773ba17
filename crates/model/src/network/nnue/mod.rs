//! The classic efficiently updatable neural network, whose views are those of the two sides.
//!
//! 1. An accumulator has 16 bits and wraps around, so rows can be taken out of it again.
//! 2. Both are clipped to 0…127, and stand side by side with the mover's first.
//! 3. The one head has dense layers of 8-bit weights, whose outputs are clipped in the same way.

mod forward;
mod head;
mod layers;
mod transformer;
mod weights;

pub use head::Head;
pub use weights::Nnue;
