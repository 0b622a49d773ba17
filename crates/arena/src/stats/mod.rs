//! From counts of games to estimates with intervals.

mod formulas;
mod mean;
mod pentanomial;
mod ratings;
mod sprt;

pub(crate) use mean::ClusteredMean;
pub use mean::Estimate;
pub use pentanomial::{Pentanomial, Strength};
pub use ratings::Rating;
pub(crate) use ratings::{Meeting, rate};
pub use sprt::{Decision, EloScale, Sprt, SprtState};
