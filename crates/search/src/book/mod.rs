//! Opening books: the positions of recorded games, with their results and searched values.
//!
//! A book holds positions, not moves. The moves of a position are those that lead to another in
//! the book, so symmetries, transpositions and passes need no care of their own.

mod builder;
mod codec;
mod engine;
mod file;
mod results;
mod tree;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kifuforge_game::{Game, Score};

use crate::analysis::backed_up;
pub use builder::{BookBuilder, BookOptions};
pub use engine::BookEngine;
pub use file::game_of_book;
pub use results::Results;

/// What games and searches have shown about the openings of a game.
///
/// A [`BookBuilder`] makes one, and a [`BookEngine`] plays from it.
#[derive(Clone, Debug)]
pub struct Book<G: Game> {
    /// The positions from which all others are reached, in order.
    starts: Vec<G::Position>,
    entries: BTreeMap<u64, Entry>,
    plies: u32,
    depth: u32,
}

/// A position, seen by its side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Entry {
    results: Results,
    value: Score,
}

impl Entry {
    /// Whether a game reached it. Otherwise it follows a deviation: the best move that no game
    /// in the book has played.
    fn is_played(&self) -> bool {
        self.results.games > 0
    }
}

/// A move in a book, seen by the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove<M> {
    /// The move, as it is played in the position that was looked up.
    pub mv: M,
    /// Its score if both sides go on with the book's best moves.
    pub value: Score,
    /// The games that reached the position after it, in any order of moves and any symmetry.
    /// The move that a search found beside the played ones has none.
    pub results: Results,
}

impl<G: Game> Book<G> {
    /// The book's moves in `game`, the best first. Where no game in the book goes on there are
    /// none.
    pub fn moves(&self, game: &G) -> Vec<BookMove<G::Move>> {
        if !self.entries.get(&key_of(game)).is_some_and(Entry::is_played) {
            return Vec::new();
        }
        let known = successors(game).filter_map(|(mv, next)| {
            let Entry { results, value } = *self.entries.get(&key_of(&next))?;
            Some(BookMove { mv, value: backed_up(value), results: results.reversed() })
        });
        let mut moves: Vec<_> = known.collect();
        if moves.iter().all(|known| known.results.games == 0) {
            moves.clear();
        }
        moves.sort_by_key(|known| Reverse((known.value, known.results.games)));
        moves
    }

    /// The games that reached the position of `game`, seen by its side to move.
    pub fn results(&self, game: &G) -> Results {
        self.entries.get(&key_of(game)).map(|entry| entry.results).unwrap_or_default()
    }

    /// The number of positions that games have reached.
    pub fn positions(&self) -> usize {
        self.entries.values().filter(|entry| entry.is_played()).count()
    }

    /// How many moves of each game were taken, without passes.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// The depth of the searches that gave the values.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}

/// A book without a position.
impl<G: Game> Default for Book<G> {
    fn default() -> Self {
        let BookOptions { plies, depth, .. } = BookOptions::default();
        Book { starts: Vec::new(), entries: BTreeMap::new(), plies, depth }
    }
}

/// The key that a position shares with its mirror images.
fn key_of<G: Game>(game: &G) -> u64 {
    G::from_position(G::canonical(game.position()).0).key()
}

/// Each legal move, with the game after it.
fn successors<G: Game>(game: &G) -> impl Iterator<Item = (G::Move, G)> {
    let is_over = game.outcome().is_some();
    game.moves().filter(move |_| !is_over).map(|mv| (mv, after(game, mv)))
}

fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}
