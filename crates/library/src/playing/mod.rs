//! Playing: for a GUI, from a book, and move by move.

mod book_builder;
mod book_lookup;
mod live_game;
mod notation;
mod play;
mod server;
mod session;

pub use book_builder::{BookBuilder, BookSummary};
pub use book_lookup::{BookEntry, BookLookup, BookMove};
pub use live_game::{Board, GameSummary, LiveGame};
pub(crate) use notation::{set_up, verdict_text};
pub use play::{Play, Seat};
pub use server::Server;
