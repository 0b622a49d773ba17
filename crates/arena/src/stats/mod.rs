//! From counts of games to estimates with intervals.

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

/// So many standard errors to either side make a 95% interval.
const Z_95: f64 = 1.96;

/// The Elo difference that multiplies the odds of winning by e.
const ELO_PER_NAT: f64 = 400.0 / std::f64::consts::LN_10;

/// The score that a lead of so many nats is expected to bring.
fn logistic(nats: f64) -> f64 {
    1.0 / (1.0 + (-nats).exp())
}

/// The upper 95% bound on the chance of something that never happened in so many trials.
fn unseen_chance(trials: f64) -> f64 {
    1.0 - 0.025_f64.powf(1.0 / trials)
}
