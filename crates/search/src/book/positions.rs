use std::cmp::Reverse;
use std::collections::BTreeMap;

use kifuforge_game::{Game, Score};

use super::options::BookOptions;
use super::results::Results;
use super::successors::{key_of, successors};
use crate::analysis::backed_up;

/// What games and searches have shown about the openings of a game.
///
/// A [`crate::BookBuilder`] makes one, and a [`crate::BookEngine`] plays from it.
#[derive(Clone, Debug)]
pub struct Book<G: Game> {
    /// The positions from which all others are reached, in order.
    pub(super) starts: Vec<G::Position>,
    pub(super) entries: BTreeMap<u64, Entry>,
    pub(super) plies: u32,
    pub(super) depth: u32,
}

/// A position, seen by its side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) results: Results,
    pub(super) value: Score,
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
        if !self.has_played(key_of(game)) {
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

    pub(super) fn has_played(&self, key: u64) -> bool {
        self.entries.get(&key).is_some_and(Entry::is_played)
    }
}

/// A book without a position.
impl<G: Game> Default for Book<G> {
    fn default() -> Self {
        let BookOptions { plies, depth, .. } = BookOptions::default();
        Book { starts: Vec::new(), entries: BTreeMap::new(), plies, depth }
    }
}
