use std::path::Path;

use kifuforge_game::{Game, Record};
use kifuforge_store::{FileError, Lock};

use super::builder::BookBuilder;
use super::options::BookOptions;
use super::positions::Book;
use crate::Engine;

impl<G: Game> Book<G> {
    /// Adds `game` to the book in the file `path`, with that book's plies and depth, and gives the
    /// book as it was saved.
    ///
    /// The file is locked from reading to saving, so processes that share it lose no game.
    pub fn learn(
        path: &Path,
        game: &Record<G>,
        engine: impl Fn() -> Box<dyn Engine<G>> + Sync,
    ) -> Result<Self, FileError> {
        let _lock = Lock::wait(path)?;
        let book = Book::load(path)?;
        let options = BookOptions { plies: book.plies, depth: book.depth, ..Default::default() };
        let mut builder = BookBuilder::extending(book, options);
        builder.add(game);
        let book = builder.build(engine, |_, _| {});
        book.save(path).map(|()| book)
    }
}
