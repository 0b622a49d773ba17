use std::array;
use std::f64::consts::SQRT_2;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::formulas::{ELO_PER_NAT, logistic};
use super::pentanomial::{Pentanomial, SHARES, moments};
use crate::ArenaError;

type Distribution = [f64; 5];

/// A sequential probability ratio test: is a player's lead `low` Elo, or is it `high`?
///
/// ```
/// use kifuforge_arena::{Decision, Sprt};
/// let state = Sprt::new(-1.75, 0.25)?.judge([127, 4883, 10712, 5150, 104].into());
/// assert_eq!(format!("{:.3}", state.llr), "3.010");
/// assert_eq!(state.decision, Some(Decision::Passed));
/// # Ok::<(), kifuforge_arena::ArenaError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    low: f64,
    high: f64,
    scale: EloScale,
    alpha: f64,
    beta: f64,
}

/// What the bounds of an [`Sprt`] are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EloScale {
    /// Normalised Elo, with which a test's length depends on its bounds alone.
    Normalised,
    /// Plain Elo, which stands for a score.
    Logistic,
}

/// How an [`Sprt`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// The games favour the higher bound.
    Passed,
    /// The games favour the lower bound.
    Failed,
}

/// Where an [`Sprt`] stands after some pairs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SprtState {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio of the higher bound to the lower.
    pub llr: f64,
    /// The ratio at which the test fails.
    pub llr_to_fail: f64,
    /// The ratio at which it passes.
    pub llr_to_pass: f64,
    /// The decision, once there is one.
    pub decision: Option<Decision>,
}

impl Sprt {
    /// A test between two leads in normalised Elo, with both error rates at 5%.
    pub fn new(low: f64, high: f64) -> Result<Sprt, ArenaError> {
        if !(-1000.0 <= low && low < high && high <= 1000.0) {
            return Err(ArenaError::settings(format!(
                "an SPRT needs a lower and then a higher bound within ±1000 Elo, not {low},{high}"
            )));
        }
        Ok(Sprt { low, high, scale: EloScale::Normalised, alpha: 0.05, beta: 0.05 })
    }

    /// The test with its bounds on another scale.
    pub fn on_scale(self, scale: EloScale) -> Sprt {
        Sprt { scale, ..self }
    }

    /// The test with other chances to pass at the lower bound and to fail at the higher.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Sprt, ArenaError> {
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err(ArenaError::settings("an SPRT's error rates must lie between 0 and 0.5"));
        }
        Ok(Sprt { alpha, beta, ..self })
    }

    /// The log-likelihood ratio and the decision after `pairs`.
    #[doc(alias = "llr")]
    pub fn judge(&self, pairs: Pentanomial) -> SprtState {
        let llr = if pairs.total() == 0 { 0.0 } else { self.llr(pairs) };
        let llr_to_fail = (self.beta / (1.0 - self.alpha)).ln();
        let llr_to_pass = ((1.0 - self.beta) / self.alpha).ln();
        let passed = (llr >= llr_to_pass).then_some(Decision::Passed);
        let failed = (llr <= llr_to_fail).then_some(Decision::Failed);
        SprtState { test: *self, llr, llr_to_fail, llr_to_pass, decision: passed.or(failed) }
    }

    fn llr(&self, pairs: Pentanomial) -> f64 {
        let independent = pairs.independent_pairs() / pairs.total() as f64;
        let counts = pairs.counts().map(|count| (count as f64 * independent).max(0.001));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [low, high] = [self.low, self.high].map(|elo| match self.scale {
            EloScale::Logistic => closest(seen, SHARES.map(|x| x - logistic(elo / ELO_PER_NAT))),
            EloScale::Normalised => closest_with_lead(seen, elo / (SQRT_2 * ELO_PER_NAT)),
        });
        (0..5).map(|i| counts[i] * (high[i] / low[i]).ln()).sum()
    }
}

/// As in `0 to 20 normalised Elo`.
impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = if self.scale == EloScale::Normalised { "normalised Elo" } else { "Elo" };
        write!(f, "{} to {} {scale}", self.low, self.high)
    }
}

/// As in `passed for 0 to 20 normalised Elo: LLR 2.96 (-2.94 fails, 2.94 passes)`.
impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = match self.decision {
            Some(Decision::Passed) => "passed",
            Some(Decision::Failed) => "failed",
            None => "undecided",
        };
        let SprtState { test, llr, llr_to_fail: fail, llr_to_pass: pass, .. } = self;
        write!(f, "{decision} for {test}: LLR {llr:.2} ({fail:.2} fails, {pass:.2} passes)")
    }
}

/// The likeliest distribution, given what was `seen`, under which `offsets` have a mean of zero.
fn closest(seen: Distribution, offsets: [f64; 5]) -> Distribution {
    let tilted = |t: f64| array::from_fn(|i| seen[i] / (1.0 + t * offsets[i]));
    let mut low = -1.0 / offsets.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / offsets.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..60 {
        let t = low.midpoint(high);
        let mean: f64 = tilted(t).iter().zip(offsets).map(|(chance, offset)| chance * offset).sum();
        if mean > 0.0 { low = t } else { high = t }
    }
    tilted(low.midpoint(high))
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half.
fn closest_with_lead(seen: Distribution, lead: f64) -> Distribution {
    // From a uniform start, the offsets of a very wide lead would all have one sign. Wins and
    // losses alone can have any lead.
    let wins = 0.5 + 0.5 * lead / lead.hypot(1.0);
    let mut guess = if lead.abs() < 0.8 { [0.2; 5] } else { [1.0 - wins, 0.0, 0.0, 0.0, wins] };
    for _ in 0..100 {
        let (mean, variance) = moments(guess);
        let spread = |x: f64| variance.sqrt() / 2.0 * (1.0 + (x - mean).powi(2) / variance);
        let better = closest(seen, SHARES.map(|x| x - 0.5 - lead * spread(x)));
        let settled = better.iter().zip(guess).all(|(new, old)| (new - old).abs() < 1e-9);
        guess = better;
        if settled {
            break;
        }
    }
    guess
}
