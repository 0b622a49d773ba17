//! Othello: rules on bitboards, notation, pattern features and the classic evaluators.
//!
//! ```
//! use kifuforge_game::Game;
//! use kifuforge_othello::Othello;
//!
//! let mut game = Othello::start();
//! game.play("f5".parse()?);
//! let replies: Vec<String> = game.moves().map(|mv| mv.to_string()).collect();
//! assert_eq!(replies, ["f4", "d6", "f6"]);
//! # Ok::<(), kifuforge_game::NotationError>(())
//! ```

mod baselines;
mod board;
mod diagram;
pub mod edax;
mod kernel;
mod notation;
mod patterns;
mod rules;
mod square;
mod symmetry;
mod tactics;
mod terms;

pub use baselines::{Classic, SquareValues};
pub use board::{Board, neighbours};
pub use patterns::{Indices, Layout, Pattern, PatternEvaluator, Patterns};
pub use rules::{Moves, Othello, Played};
pub use square::{Move, Square, Squares};
pub use terms::Term;
