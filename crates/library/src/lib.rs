//! All that kifuforge does, with its games put together.
//!
//! Depend on the package `kifuforge`, which exports all of this, and has the guide and the
//! examples. This crate is apart from it so that the command line can only use what is public.

mod boards;
mod context;
mod error;
mod files;
mod games;
mod inputs;
mod learning;
mod measuring;
mod models;
mod pages;
mod players;
mod playing;
mod records;
mod setters;
mod teachers;
pub mod text;
mod tools;
mod web;

pub use boards::{
    Analysed, AnalysedLine, Analyser, GameState, NetworkRows, PositionFacts, Positions,
    SparseFeatures,
};
pub use context::{Context, Event, Progress};
pub use error::{Error, ErrorKind, Result};
pub use games::GameName;
pub use inputs::{Dataset, GameRecord, Inputs, Rejects};
pub use kifuforge_arena::{Adjudication, EloScale, Shard, Sprt, Strength};
pub use kifuforge_dataset::{Span, Teachers};
pub use kifuforge_game::{Game, Score, Side};
pub use kifuforge_othello::Othello;
pub use kifuforge_protocol::Protocol;
pub use kifuforge_search::{Clock, Engine, Limits};
pub use kifuforge_shogi::Shogi;
pub use kifuforge_tictactoe::TicTacToe;
pub use learning::{
    Batch, Batches, Demo, DemoResult, FullRecipe, Generated, Improved, Improvement, Labelling,
    Merged, Recipe, SelfPlay, Sweep, SweepRun, Swept, Trained, Trainer, Trial, Variety, merge,
};
pub use measuring::{
    Evaluation, EvaluationResult, Gate, Match, MatchResult, OpeningSuite, Shipment, SuiteResult,
};
pub use models::{Export, ExportFormat, Import, Model, ModelDescription, ModelRef, Scoring};
pub use pages::{Report, Review, Reviewed, Studied, Study};
pub use players::Player;
pub use playing::{
    Board, BookBuilder, BookEntry, BookLookup, BookMove, BookSummary, GameSummary, LiveGame, Play,
    Seat, Server,
};
pub use records::{Conversion, Converted, Ingest, IngestResult, Inspection, Overview, inspect};
pub use tools::{Bench, BenchResult, Solution, Solving, Speed, perft};
pub use web::{ListeningPage, LocalPage};

/// The crates beneath the library, for the types in its results and for work of your own.
pub mod stages {
    pub use kifuforge_arena as arena;
    pub use kifuforge_dataset as dataset;
    pub use kifuforge_endgame as endgame;
    pub use kifuforge_game as game;
    pub use kifuforge_learn as learn;
    pub use kifuforge_model as model;
    pub use kifuforge_othello as othello;
    pub use kifuforge_protocol as protocol;
    pub use kifuforge_records as records;
    pub use kifuforge_report as report;
    pub use kifuforge_search as search;
    pub use kifuforge_shogi as shogi;
    pub use kifuforge_store as store;
    pub use kifuforge_tictactoe as tictactoe;
}
