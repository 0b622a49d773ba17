//! Fits a model to a teacher's moves, by comparison training: the method of the program Bonanza.
//!
//! A [`Training`] goes through the games in *rounds*. Each round
//!
//! 1. freezes the weights into a model, as an engine would play it;
//! 2. searches below the teacher's move and its alternatives with that model, and keeps the leaf
//!    of each line and a label for each position: a training *sample*;
//! 3. shuffles the samples, and steps the weights batch by batch so that the teacher's leaf
//!    outscores the others and each position's score nears its label.
//!
//! All of it runs on rayon's threads, and gives the same bytes on any number of them.

mod aligned;
mod checkpoint;
mod curve;
mod deprecated;
mod disagreements;
mod error;
mod feed;
#[cfg(test)]
mod fixtures;
mod generate;
mod improve;
mod json;
mod labels;
mod learner;
mod linear;
mod loss;
mod margins;
mod metrics;
mod network;
mod objective;
mod parallel;
mod recipe;
mod repeats;
mod run;
mod sample;
mod sampler;
mod schedule;
mod seeds;
mod start;
mod training;
mod validation;
mod valued;

pub use curve::LiveCurve;
#[allow(deprecated)]
pub use deprecated::Work;
pub use disagreements::Disagreement;
pub use error::TrainError;
pub use generate::{GenerateError, JobOptions, Labelling, SelfPlay, Teacher, Variety, merge};
pub use improve::{Activity, Generation, ImproveError, Improvement, Journal, TeacherMaker};
pub use margins::fit_margins;
pub use metrics::{Coverage, Measures, Metrics, PhaseMeasures, Point};
pub use recipe::{Recipe, RecipeError};
pub use training::{Progress, SolverMaker, Trained, Training};
pub use valued::Valued;
