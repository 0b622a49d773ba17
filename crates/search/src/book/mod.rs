//! Opening books: the positions of recorded games, with their results and searched values.
//!
//! A book holds positions, not moves. The moves of a position are those that lead to another in
//! the book, so symmetries, transpositions and passes need no care of their own.

mod builder;
mod census;
mod codec;
mod engine;
mod file;
mod learning;
mod options;
mod positions;
mod results;
mod successors;
mod tree;

pub use builder::BookBuilder;
pub use engine::BookEngine;
pub use file::game_of_book;
pub use options::BookOptions;
pub use positions::{Book, BookMove};
pub use results::Results;
