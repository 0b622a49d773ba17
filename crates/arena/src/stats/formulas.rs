//! Constants and formulas that the estimates share.

/// The half-width of a 95% interval, in standard errors.
pub(super) const Z_95: f64 = 1.96;

/// The Elo difference that multiplies the odds of winning by e.
pub(super) const ELO_PER_NAT: f64 = 400.0 / std::f64::consts::LN_10;

/// The expected score for a lead in nats.
pub(super) fn logistic(nats: f64) -> f64 {
    1.0 / (1.0 + (-nats).exp())
}

/// The upper 95% bound on the chance of something that happened in none of the `trials`.
pub(super) fn unseen_chance(trials: f64) -> f64 {
    1.0 - 0.025_f64.powf(1.0 / trials)
}
