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
//! Inside the crate scores are in discs, and every search answers one question: does the score
//! clear a *bar*? Final scores are even and bars are odd, so there are no ties, and the opponent's
//! bar is the mover's negated. The answer is a bound: a lower one above the bar, or an upper one
//! below it.

mod bounds;
mod endgame;
mod kernel;
mod last_move;
mod lines;
mod order;
mod question;
mod regions;
mod search;
mod stability;
mod table;
mod team;
mod view;
mod window;

pub use endgame::Endgame;
