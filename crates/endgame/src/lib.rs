//! Othello's exact solver: the final score under perfect play, and a move that reaches it.
//!
//! ```
//! use kifuforge_endgame::Endgame;
//! use kifuforge_game::{Game, Solver};
//! use kifuforge_othello::Othello;
//!
//! let mut game = Othello::start();
//! while game.empties() > Some(12) {
//!     game.play(game.moves().next().expect("this game lasts to the end"));
//! }
//! let mut solver = Endgame::new();
//! let solution = solver.solve_exactly(&game);
//! game.play(solution.best.expect("the game is not over"));
//! assert_eq!(solver.solve_exactly(&game).score, -solution.score);
//! ```
//!
//! Inside the crate scores are in discs, and every search has a null window: it tests the score
//! against one *threshold*. Final scores are even and thresholds are odd, so there are no ties, and
//! the opponent's threshold is the mover's negated. The search is fail-soft: it gives a lower bound
//! above the threshold, or an upper bound below it.

mod bounds;
mod endgame;
mod eval_state;
mod kernel;
mod last_move;
mod lines;
mod null_window;
mod order;
mod regions;
mod search;
mod stability;
mod table;
mod team;
mod window;

pub use endgame::Endgame;
