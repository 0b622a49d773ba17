use std::collections::HashSet;

use kifuforge_game::{Game, Record};
use kifuforge_store::Digest;

use super::candidates::random_openings;

/// An opening suite: unfinished games that end in different positions, whatever
/// the symmetry and the move order.
///
/// ```
/// use kifuforge_arena::Openings;
/// use kifuforge_tictactoe::TicTacToe;
/// // A corner, an edge and the centre.
/// assert_eq!(Openings::<TicTacToe>::random(100, 1, 0).records().len(), 3);
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "opening suite")]
pub struct Openings<G: Game> {
    records: Vec<Record<G>>,
    positions: HashSet<G::Position>,
    repeated: usize,
    finished: usize,
}

impl<G: Game> Openings<G> {
    /// The first of `records` to reach each position, without those that are over.
    pub fn new(records: impl IntoIterator<Item = Record<G>>) -> Self {
        let mut openings =
            Openings { records: Vec::new(), positions: HashSet::new(), repeated: 0, finished: 0 };
        for record in records {
            openings.insert(record);
        }
        openings
    }

    /// `count` openings of `plies` random moves, or as many as can be found.
    pub fn random(count: usize, plies: usize, seed: u64) -> Self {
        Openings::new(random_openings(plies, seed).take(count))
    }

    /// The openings.
    pub fn records(&self) -> &[Record<G>] {
        &self.records
    }

    /// How many records were left out because an earlier one had reached their position.
    pub fn repeated(&self) -> usize {
        self.repeated
    }

    /// How many records were left out because their game was over.
    pub fn finished(&self) -> usize {
        self.finished
    }

    /// Adds `record` unless it must be left out, and says whether it did.
    pub(super) fn insert(&mut self, record: Record<G>) -> bool {
        if record.is_finished() {
            self.finished += 1;
            return false;
        }
        let is_new = self.positions.insert(G::canonical(record.end().position()).0);
        if is_new {
            self.records.push(record);
        } else {
            self.repeated += 1;
        }
        is_new
    }

    pub(crate) fn digest(&self) -> Digest {
        let line = |record: &Record<G>| format!("{} {}\n", record.start(), spell(record.moves()));
        Digest::of_parts(self.records.iter().map(line))
    }
}

/// Moves as text, with a space between two.
pub(crate) fn spell(moves: impl Iterator<Item = impl ToString>) -> String {
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}
