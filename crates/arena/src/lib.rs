//! Measures players against each other.

mod player;

pub use player::{Choice, Fault, Player};
