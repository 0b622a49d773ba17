//! What a game must provide to join the pipeline, and the types that all stages share.
//!
//! | trait | gives | needed by |
//! |---|---|---|
//! | [`Game`] | rules and notation | everything |
//! | [`Tactics`] | search techniques and their hooks, all optional | search, training |
//! | [`FeatureSet`] | what a model sees of a position | training, models |
//! | [`SparseInputs`] | what a network sees of a position, optional | training, models |
//! | [`Evaluator`] | a position's score, updated move by move | search |
//! | [`Solver`] | exact scores near the end | search, labels |
//! | [`Diagram`] | a board to draw | the terminal, pages |
//! | [`Insight`] | ways to show weights, all optional | pages |
//!
//! This crate does no I/O and names no game.

mod budget;
pub mod conformance;
pub mod cpu;
mod deprecated;
mod diagram;
mod eval_cache;
mod evaluator;
mod features;
mod info;
mod insight;
mod margins;
mod perft;
mod record;
mod recorder;
mod rules;
mod score;
mod scored;
mod side;
mod solver;
mod sparse;
mod tactics;

pub use budget::{Budget, Stop};
pub use diagram::{Diagram, Grid, Piece};
pub use eval_cache::EvalCache;
pub use evaluator::{Evaluator, Indifferent};
pub use features::{Feature, FeatureSet, LayoutError, PhaseWeights, PlainEvaluator, Table};
pub use info::{Comment, Date, Info, Participant};
pub use insight::{Gallery, Insight, Stake, Subject};
pub use margins::Margins;
pub use perft::perft;
pub use record::{Label, Record, Turn, Verdict};
pub use recorder::{Recorder, ReplayError};
pub use rules::{Game, IllegalMove, NotationError};
pub use score::{Score, Unit};
pub use scored::ScoredPosition;
pub use side::Side;
pub use solver::{Solution, Solver};
pub use sparse::{Block, Incremental, NetworkWeights, SparseInput, SparseInputs};
pub use tactics::Tactics;
