//! The flags of a sequential test.

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::{EloScale, Sprt};

use crate::exit::Usage;

/// A test is meant to end by itself.
pub(super) const DEFAULT_TEST_GAMES: u64 = 40_000;

/// What refines `--sprt`.
#[derive(Args)]
pub(super) struct TestFlags {
    /// Take the bounds of --sprt as plain Elo
    #[arg(long)]
    logistic: bool,
    /// The chance that --sprt passes at LO, and that it fails at HI [default: 0.05]
    #[arg(long, value_name = "P")]
    error_rate: Option<f64>,
}

impl TestFlags {
    pub(super) fn are_given(&self) -> bool {
        self.logistic || self.error_rate.is_some()
    }

    pub(super) fn refine(&self, test: Sprt) -> Result<Sprt> {
        let scale = if self.logistic { EloScale::Logistic } else { EloScale::Normalised };
        let test = self.error_rate.map_or(Ok(test), |rate| test.with_error_rates(rate, rate));
        Ok(test.map_err(Usage::of)?.on_scale(scale))
    }
}

pub(crate) fn parse_sprt(text: &str) -> Result<Sprt> {
    let Some((low, high)) = text.split_once(',') else { bail!("expected two bounds, as in 0,20") };
    Ok(Sprt::new(low.trim().parse()?, high.trim().parse()?)?)
}
