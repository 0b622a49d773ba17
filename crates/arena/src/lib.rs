//! Measures players against each other.
//!
//! A [`Player`] picks moves, and an [`Entrant`] gives it a name and limits. A [`Match`] plays
//! entrants from [`Openings`] and leaves a [`MatchLog`], from which the [`Standings`] come. An
//! [`Evaluation`] compares a player's moves with recorded ones. A [`Gate`] lets a model join the
//! [`Champions`] only if it wins a match.
//!
//! This crate names no game.

mod adjudication;
mod contest;
mod deprecated;
mod entrant;
mod error;
mod evaluation;
mod log;
mod openings;
mod plan;
mod player;
mod referee;
mod shard;
mod shipping;
mod standings;
mod stats;
mod workers;

pub use adjudication::Adjudication;
pub use contest::{Match, MatchOptions, MatchRun};
#[allow(deprecated)]
pub use deprecated::{Exam, ExamOptions, Marks, PhaseMarks, Scorecard};
pub use entrant::{Entrant, Profile};
pub use error::ArenaError;
pub use evaluation::{Accuracy, Evaluation, EvaluationOptions, EvaluationResult, PhaseAccuracy};
pub use log::{Cause, MatchLog};
pub use openings::{Balance, Openings, most_played_openings, played_openings, random_openings};
pub use plan::Plan;
pub use player::{Choice, EnginePlayer, Fault, Player};
pub use referee::TimeUsed;
pub use shard::Shard;
pub use shipping::{Champions, Gate, LockedChampions, Ruling, Shipment};
pub use standings::{Endings, Forfeits, Outcomes, Pairing, Standings};
pub use stats::{Decision, EloScale, Estimate, Pentanomial, Rating, Sprt, SprtState, Strength};
// For `kifuforge-learn` alone, and not part of the public interface.
#[doc(hidden)]
pub use workers::share_out_in_order;
