use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use kifuforge_game::Side;
use kifuforge_search::Book;
use kifuforge_store::{FileError, FormatError};
use serde::Serialize;

use super::notation::{score_text, set_up};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::players::game_of_book_file;
use crate::setters::setters;
use crate::text::{count, counted, row, table};

/// Looks a position up in an opening book.
#[derive(Clone, Default)]
pub struct BookLookup {
    book: PathBuf,
    position: Option<String>,
    moves: String,
    context: Context,
}

/// What a book knows of a position.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename = "book")]
#[non_exhaustive]
pub struct BookEntry {
    /// The book's game.
    pub game: GameName,
    /// The positions in the whole book.
    pub positions: usize,
    /// The moves that it took of each game.
    pub plies: u32,
    /// The depth of its searches.
    pub depth: u32,
    /// The games that reached the position.
    pub games: u32,
    /// Its moves there, the best first.
    pub moves: Vec<BookMove>,
    #[serde(skip)]
    turn: (Side, &'static str),
}

/// A move in a book. Its value and its results are for the side that makes it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    #[serde(rename = "move")]
    pub name: String,
    /// Its value, in the game's unit.
    pub value: f32,
    /// The games in which it was played.
    pub games: u32,
    /// Those that were won.
    pub wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that were lost.
    pub losses: u32,
    #[serde(skip)]
    row: Vec<String>,
}

impl BookLookup {
    /// A look at the standard start, in the `.kfb` file `book`.
    pub fn new(book: impl Into<PathBuf>) -> BookLookup {
        BookLookup { book: book.into(), ..BookLookup::default() }
    }

    setters! {
        /// Another start: 64 squares and the side to move, or SFEN.
        position: impl Into<String>,
        /// Moves from the start, as in `f5d6c3`.
        moves: impl Into<String>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Reads the book, and finds the position.
    pub fn run(&self) -> Result<BookEntry> {
        with_game!(self.context.game_from([game_of_book_file(&self.book)]), K => self.look_up::<K>())
    }

    fn look_up<K: Kit>(&self) -> Result<BookEntry> {
        let book = Book::<K>::load(&self.book).map_err(|error| match error {
            FileError::Format { cause: FormatError::Magic(_), .. } => {
                Error::from(error).hint("to build a book from it, add -o F.kfb")
            }
            _ => error.into(),
        })?;
        let history = set_up::<K>(self.position.as_deref(), &self.moves)?;
        let shown = |known: kifuforge_search::BookMove<K::Move>| {
            let kifuforge_search::Results { games, wins, draws, losses, .. } = known.results;
            let share =
                known.results.share().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share));
            let (name, value) = (known.mv.to_string(), K::UNIT.of(known.value));
            let mut row = vec![name.clone(), score_text::<K>(known.value)];
            row.extend([games, wins, draws, losses].map(count).into_iter().chain([share]));
            BookMove { name, value, games, wins, draws, losses, row }
        };
        Ok(BookEntry {
            game: GameName::of::<K>(),
            positions: book.positions(),
            plies: book.plies(),
            depth: book.depth(),
            games: book.results(history.game()).games,
            moves: book.moves(history.game()).into_iter().map(shown).collect(),
            turn: (history.game().side(), K::UNIT.name()),
        })
    }
}

impl Display for BookEntry {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (positions, (side, unit)) = (counted(self.positions, "position"), self.turn);
        writeln!(f, "{} book of {positions}, searched to depth {}", self.game, self.depth)?;
        if self.moves.is_empty() {
            return f.write_str("It has no move in this position.");
        }
        let mut rows = vec![row!["move", "value", "games", "wins", "draws", "losses", "score"]];
        rows.extend(self.moves.iter().map(|known| known.row.clone()));
        write!(f, "{side} to move; values in {unit}\n{}", table(rows))
    }
}
