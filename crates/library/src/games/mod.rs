//! Where each game is put together from its parts. A new game is one module here, and one name.

mod kit;
mod name;
mod othello;
mod shogi;
mod tictactoe;

pub(crate) use kit::{Kit, ModelEvaluator, ModelOf, RecipeOf};
pub use name::GameName;
pub(crate) use name::with_game;
