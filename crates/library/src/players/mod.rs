//! Who plays: models, built-in players and outside engines.

mod factory;
mod function;
mod outside;
mod player;

pub(crate) use factory::EngineFactory;
pub use player::Player;
pub(crate) use player::game_of_book_file;
