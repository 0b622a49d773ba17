//! Jobs that measure players, and ship the models that prove stronger.

mod accuracy;
mod evaluation;
mod gate;
mod matches;
mod openings;
mod results;
pub(crate) mod setup;

pub use accuracy::EvaluationResult;
pub use evaluation::Evaluation;
pub use gate::{Gate, Shipment};
pub use matches::Match;
pub use openings::{OpeningSuite, SuiteResult};
pub use results::MatchResult;
