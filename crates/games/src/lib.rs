//! Each game, put together from its parts. A new game is one module here, and a name in the library.
//!
//! This crate serves `kifuforge-library` alone, and promises nothing to other users.

mod kit;
mod othello;
mod shogi;
mod stages;
mod tictactoe;

#[doc(hidden)]
pub use kit::{
    Baseline, Connector, FormerDefaults, Judging, Kit, ModelEvaluator, ModelOf, RecipeOf,
    SelfPlayDefaults,
};
#[doc(hidden)]
pub use stages::Stages;
