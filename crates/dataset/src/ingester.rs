use std::collections::{HashMap, HashSet};
use std::path::Path;

use kifuforge_game::{Game, Label, Record, Recorder, ScoredPosition};
use kifuforge_store::FileError;
use rayon::prelude::*;

use crate::Dataset;
use crate::fingerprint::{Fingerprint, fingerprint};
use crate::merge::{has_marks, merge};

/// Builds a dataset in which no game occurs twice, not even turned or mirrored.
///
/// Games are duplicates if their starts and moves are the same. The first keeps its place, its
/// orientation and its source, and gains the labels, advice, marks, result and facts that only the
/// others have. Scored positions are kept as they come: to find their duplicates would take memory
/// for each.
#[derive(Debug)]
#[doc(alias = "deduplicate")]
pub struct Ingester<G: Game> {
    dataset: Dataset<G>,
    /// The index of each game in `dataset`.
    indices: HashMap<Fingerprint, usize>,
    /// The games whose dealt moves have all been taught by a duplicate. They have no marks left,
    /// but must not take those of the next duplicate.
    fully_taught: HashSet<usize>,
    duplicates: usize,
}

impl<G: Game> Ingester<G> {
    /// An ingester that has seen no game.
    pub fn new() -> Self {
        Ingester {
            dataset: Dataset::new(),
            indices: HashMap::new(),
            fully_taught: HashSet::new(),
            duplicates: 0,
        }
    }

    /// Names the source of the games that are added from now on.
    pub fn set_source(&mut self, name: &str) {
        self.dataset.set_source(name);
    }

    /// Adds a game, or merges it into the one that it duplicates. Says whether it was new.
    ///
    /// A position with scored moves becomes a game of one turn: its best move, labelled exactly.
    pub fn add(&mut self, record: Record<G>) -> bool {
        let record = play_solution(&record).unwrap_or(record);
        let original = self.admit(fingerprint(&record));
        match original {
            Some(index) => self.merge_into(index, &record),
            None => self.dataset.push(&record),
        }
        original.is_none()
    }

    /// Adds a scored position.
    pub fn add_scored(&mut self, scored: &ScoredPosition<G>) -> Result<(), FileError> {
        self.dataset.scored.push(scored, &self.dataset.next_source)
    }

    /// See [`ScoredPositions::set_scratch_folder`](crate::ScoredPositions::set_scratch_folder).
    pub fn set_scratch_folder(&mut self, folder: &Path) {
        self.dataset.scored.set_scratch_folder(folder);
    }

    /// See [`ScoredPositions::spill`](crate::ScoredPositions::spill).
    pub fn spill(&mut self) -> Result<(), FileError> {
        self.dataset.scored.spill()
    }

    /// Adds or merges the games of `dataset`, and adds its scored positions. What is new keeps its
    /// source.
    pub fn add_dataset(&mut self, mut dataset: Dataset<G>) {
        let games = (0..dataset.len()).into_par_iter();
        let prints: Vec<_> = games.map(|index| fingerprint(&dataset.record(index))).collect();
        self.indices.reserve(prints.len());
        let originals: Vec<_> = prints.into_iter().map(|print| self.admit(print)).collect();
        let duplicates = dataset.extract(|index| originals[index].is_some());
        self.dataset.append(dataset);
        for (index, duplicate) in originals.into_iter().flatten().zip(duplicates.records()) {
            self.merge_into(index, &duplicate);
        }
    }

    /// How many games were merged into earlier ones.
    pub fn duplicates(&self) -> usize {
        self.duplicates
    }

    /// The distinct games, in the order in which they came.
    pub fn finish(mut self) -> Dataset<G> {
        self.dataset.compact();
        self.dataset
    }

    /// The index of the game that has this fingerprint, unless it is new and takes the next.
    fn admit(&mut self, print: Fingerprint) -> Option<usize> {
        let next = self.indices.len();
        let index = *self.indices.entry(print).or_insert(next);
        self.duplicates += usize::from(index != next);
        (index != next).then_some(index)
    }

    fn merge_into(&mut self, index: usize, duplicate: &Record<G>) {
        let original = self.dataset.record(index);
        let had_marks = has_marks(&original) || self.fully_taught.contains(&index);
        let merged = merge(&original, had_marks, duplicate);
        if had_marks && !has_marks(&merged) {
            self.fully_taught.insert(index);
        }
        if merged != original {
            self.dataset.replace(index, &merged);
        }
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
