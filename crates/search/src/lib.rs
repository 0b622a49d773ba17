//! Finds the best moves of any game, given an evaluator.
//!
//! A [`Searcher`] runs an alpha-beta search with iterative deepening, within its [`Limits`], and
//! gives an [`Analysis`]. It is a principal variation search with a transposition table and
//! aspiration windows. The game's [`Tactics`](kifuforge_game::Tactics) choose the other
//! techniques, such as quiescence search, null move, late move reductions and ProbCut. With
//! [`Limits::threads`] it runs on several threads.
//!
//! A [`MateSearch`] solves mating problems.

mod analysis;
mod book;
mod deepening;
mod engine;
mod judgement;
mod limits;
mod mate;
mod plan;
mod probe;
mod root;
mod searcher;
mod solving;
mod table;
mod team;
mod tree;
mod window;

pub use analysis::{Analysis, Certainty, Line};
pub use book::{Book, BookBuilder, BookEngine, BookMove, BookOptions};
pub use book::{Results, game_of_book};
pub use engine::{Engine, RandomMover};
pub use judgement::Judgement;
pub use limits::{Clock, Limits};
pub use mate::{MateResult, MateSearch};
pub use probe::{Leaf, Probe};
pub use searcher::Searcher;
