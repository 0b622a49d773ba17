//! Finds the best moves of any game, given an evaluator.
//!
//! A [`Searcher`] deepens an alpha-beta search within its [`Limits`] and gives an [`Analysis`].

mod analysis;
mod book;
mod engine;
mod history;
mod judgement;
mod limits;
mod plan;
mod probe;
mod root;
mod searcher;
mod solving;
mod table;
mod tree;

pub use analysis::{Analysis, Certainty, Line};
pub use book::{Book, BookBuilder, BookEngine, BookMove, BookOptions};
pub use book::{Results, game_of_book};
pub use engine::{Engine, RandomMover};
pub use judgement::Judgement;
pub use limits::{Clock, Limits};
pub use probe::{Leaf, Probe};
pub use searcher::Searcher;
