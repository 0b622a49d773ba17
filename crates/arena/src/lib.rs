//! Measures players against each other.
//!
//! A [`Player`] picks moves, and an [`Entrant`] gives it a name and limits. A [`Match`] plays
//! entrants from [`Openings`] and leaves a [`MatchLog`], from which the [`Standings`] come. An
//! [`Exam`] holds a player's moves against recorded ones. A [`Gate`] lets a model join the
//! [`Champions`] only if it wins a match.
//!
//! This crate names no game.

mod contest;
mod entrant;
mod error;
mod exam;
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

pub use contest::{Match, MatchOptions, MatchRun};
pub use entrant::{Entrant, Profile};
pub use error::ArenaError;
pub use exam::{Exam, ExamOptions, Marks, PhaseMarks, Scorecard};
pub use log::{Cause, MatchLog};
pub use openings::{Balance, Openings, played_openings, random_openings};
pub use plan::Plan;
pub use player::{Choice, EnginePlayer, Fault, Player};
pub use referee::TimeUsed;
pub use shard::Shard;
pub use shipping::{Champions, Gate, LockedChampions, Ruling, Shipment};
pub use standings::{Forfeits, Pairing, Standings};
pub use stats::{Decision, EloScale, Estimate, Pentanomial, Rating, Sprt, SprtState, Strength};
