use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use kifuforge_search::{Book, BookOptions};
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, lies_in};
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::players::{Player, game_of_book_file};
use crate::setters::setters;
use crate::text::{count, counted};

/// Builds an opening book from games, with values from a search.
#[derive(Clone, Default)]
pub struct BookBuilder {
    inputs: Inputs,
    plies: Option<u32>,
    min_games: Option<u32>,
    max_positions: Option<usize>,
    depth: Option<u32>,
    judge: Player,
    extend: Option<PathBuf>,
    context: Context,
}

/// What a [`BookBuilder`] read and wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BookSummary {
    /// The games that were read.
    pub games: usize,
    /// The games that could not be read.
    pub rejected: usize,
    /// The positions in the book.
    pub positions: usize,
    /// The games that had to reach a position for it to be added.
    pub min_games: u32,
    /// The moves taken of each game.
    pub plies: u32,
    /// The depth of the searches.
    pub depth: u32,
}

impl BookBuilder {
    /// A book of the games or lines in `inputs`.
    pub fn new(inputs: impl Into<Inputs>) -> BookBuilder {
        BookBuilder { inputs: inputs.into(), ..BookBuilder::default() }
    }

    setters! {
        /// The moves to take of each game. The default is 30, or as in the book to extend.
        plies: u32,
        /// The games that must have reached a position. The default is 1.
        min_games: u32,
        /// The most positions to add: `min_games` rises until they fit. The default is 20,000.
        max_positions: usize,
        /// The depth of the searches. The default is 8, or as in the book to extend.
        depth: u32,
        /// Whose searches give the values. The default is the shipped model.
        judge: impl Into<Player>,
        /// A book to add the games to. Only what is new is searched.
        extend: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Builds the book, and writes it as a `.kfb` file.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<BookSummary> {
        self.write_to(path.as_ref())
    }

    fn write_to(&self, path: &Path) -> Result<BookSummary> {
        let read = [self.inputs.paths(), &self.judge.files()].concat();
        let grows = self.extend.as_ref().is_some_and(|base| lies_in(base, path));
        let destination =
            Destination::claim(path, Some(Kind::Book), &read, &self.context)?.growing(grows);
        let of_base = self.extend.as_deref().and_then(game_of_book_file);
        let game = self.context.game_from([self.judge.game(), of_base, self.inputs.game()]);
        self.context.on_threads(|| with_game!(game, K => self.build::<K>(&destination)))
    }

    fn build<K: Kit>(&self, destination: &Destination) -> Result<BookSummary> {
        let (context, judge) = (&self.context, self.judge.factory::<K>()?);
        if !judge.is_deterministic {
            return Err(Error::usage(format!(
                "{} gives no scores to build a book with",
                judge.name
            )));
        }
        let base: Book<K> = self.extend.as_deref().map(Book::load).transpose()?.unwrap_or_default();
        let options = self.options(base.plies(), base.depth());
        let (mut builder, mut games) = (kifuforge_search::BookBuilder::extending(base, options), 0);
        let rejects = self.inputs.each(context, &mut |record, _| {
            (K::stages().add_to_book)(&mut builder, &record);
            games += 1;
            Ok(())
        })?;

        let min_games = builder.min_games();
        let show =
            |done, all| context.progress("searching", done as u64, all as u64, String::new());
        let book =
            (K::stages().build_book)(builder, &|| judge.stoppable_engine(&context.stop), &show);
        context.check_cancelled()?;
        if book.positions() == 0 {
            let failure =
                Error::new(format!("no position was reached by {}", counted(min_games, "game")));
            return Err(failure.hint("lower --min-games, or raise --max-positions"));
        }
        destination.replace(|path| Ok(book.save(path)?))?;
        let (positions, plies, depth) = (book.positions(), book.plies(), book.depth());
        Ok(BookSummary { games, rejected: rejects.rejected, positions, min_games, plies, depth })
    }

    fn options(&self, plies: u32, depth: u32) -> BookOptions {
        let mut options = BookOptions::default();
        (options.plies, options.depth) = (self.plies.unwrap_or(plies), self.depth.unwrap_or(depth));
        options.min_games = self.min_games.unwrap_or(options.min_games);
        options.max_positions = self.max_positions.unwrap_or(options.max_positions);
        options
    }
}

impl Display for BookSummary {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let BookSummary { min_games, plies, depth, .. } = self;
        writeln!(f, "{}, searched to depth {depth}", counted(self.positions, "position"))?;
        write!(f, "games read: {}, moves taken of each: {plies}, ", count(self.games))?;
        write!(f, "games needed for a position: {min_games}")
    }
}
