use std::collections::HashSet;

use kifuforge_game::{Game, Label, Record, Recorder};
use kifuforge_store::Digest;
use rayon::prelude::*;

use crate::Dataset;

/// Builds a dataset in which no game occurs twice, not even turned or mirrored.
///
/// Games are the same if their starts and moves are. The first one is kept.
#[derive(Debug)]
pub struct Ingester<G: Game> {
    dataset: Dataset<G>,
    seen: HashSet<Fingerprint>,
    duplicates: usize,
}

impl<G: Game> Ingester<G> {
    /// An ingester that has seen no game.
    pub fn new() -> Self {
        Ingester { dataset: Dataset::new(), seen: HashSet::new(), duplicates: 0 }
    }

    /// Names the source of the games that are added from now on.
    pub fn set_source(&mut self, name: &str) {
        self.dataset.set_source(name);
    }

    /// Adds a game unless it is a duplicate, and says whether it was new.
    ///
    /// A position with scored moves becomes a game of one turn: its best move, labelled exactly.
    pub fn add(&mut self, record: Record<G>) -> bool {
        let record = play_solution(&record).unwrap_or(record);
        let is_new = self.admit(fingerprint(&record));
        if is_new {
            self.dataset.push(&record);
        }
        is_new
    }

    /// Adds the games of `dataset` that are no duplicates. They keep their sources.
    pub fn add_dataset(&mut self, mut dataset: Dataset<G>) {
        let games = (0..dataset.len()).into_par_iter();
        let prints: Vec<_> = games.map(|index| fingerprint(&dataset.record(index))).collect();
        self.seen.reserve(prints.len());
        dataset.retain(|index| self.admit(prints[index]));
        self.dataset.append(dataset);
    }

    /// How many games were dropped as duplicates.
    pub fn duplicates(&self) -> usize {
        self.duplicates
    }

    /// The games that were kept, in the order in which they came.
    pub fn finish(self) -> Dataset<G> {
        self.dataset
    }

    fn admit(&mut self, print: Fingerprint) -> bool {
        let is_new = self.seen.insert(print);
        self.duplicates += usize::from(!is_new);
        is_new
    }
}

impl<G: Game> Default for Ingester<G> {
    fn default() -> Self {
        Ingester::new()
    }
}

fn play_solution<G: Game>(record: &Record<G>) -> Option<Record<G>> {
    let solutions = record.solutions.iter().filter(|_| record.turns().is_empty());
    let &(best, score) = solutions.min_by_key(|&&(_, score)| -score)?;
    let mut recorder = Recorder::new(record.start());
    recorder.play(best).ok()?.label = Some(Label::Exact(score));
    let mut played = recorder.finish(record.verdict());
    played.info = record.info.clone();
    played.solutions = record.solutions.clone();
    Some(played)
}

/// 128 bits of a hash, so that not even billions of games have two alike by chance.
type Fingerprint = [u8; 16];

/// Hashes the least of the game's images.
fn fingerprint<G: Game>(record: &Record<G>) -> Fingerprint {
    let (start, to_start) = G::canonical(record.start());
    let codes = |symmetry| record.moves().map(move |mv| G::mirror_move(mv, symmetry).into());
    let least = (0..G::SYMMETRIES)
        .filter(|&symmetry| G::mirror_position(record.start(), symmetry) == start)
        .min_by(|&one, &other| Iterator::cmp(codes(one), codes(other)))
        .unwrap_or(to_start);

    let game = G::from_position(start);
    let mut bytes = Vec::with_capacity(9 + 2 * record.turns().len());
    bytes.extend(game.key().to_le_bytes());
    bytes.push(game.side().index() as u8);
    bytes.extend(codes(least).flat_map(u16::to_le_bytes));
    let digest = Digest::of(&bytes);
    std::array::from_fn(|place| digest.as_bytes()[place])
}
