//! The positions that games begin from.

mod balance;
mod candidates;
mod suite;

pub use balance::Balance;
pub use candidates::{most_played_openings, played_openings, random_openings};
pub use suite::Openings;
pub(crate) use suite::spell;
