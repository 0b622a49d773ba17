//! The flags of a sequential test.

use std::error::Error;

use clap::Args;
use kifuforge_library::{EloScale, Sprt};

use crate::cli::failure::{Failure, Result};

/// What refines `--sprt`.
#[derive(Args)]
pub(crate) struct TestFlags {
    /// Take the bounds of --sprt as plain Elo
    #[arg(long)]
    logistic: bool,
    /// The chance that --sprt passes at LO, and that it fails at HI [default: 0.05]
    #[arg(long, value_name = "P")]
    error_rate: Option<f64>,
}

impl TestFlags {
    pub(crate) fn refine(&self, test: Option<Sprt>) -> Result<Option<Sprt>> {
        let Some(test) = test else {
            let are_given = self.logistic || self.error_rate.is_some();
            let refusal = Failure::usage("--logistic and --error-rate need --sprt");
            return if are_given { Err(refusal) } else { Ok(None) };
        };
        let scale = if self.logistic { EloScale::Logistic } else { EloScale::Normalised };
        let test = self.error_rate.map_or(Ok(test), |rate| test.with_error_rates(rate, rate));
        Ok(Some(test.map_err(Failure::usage)?.on_scale(scale)))
    }
}

pub(crate) fn parse_sprt(text: &str) -> std::result::Result<Sprt, Box<dyn Error + Send + Sync>> {
    let (low, high) = text.split_once(',').ok_or("expected two bounds, as in 0,20")?;
    Ok(Sprt::new(low.trim().parse()?, high.trim().parse()?)?)
}
