use std::path::Path;

use kifuforge_arena::Strength;
use kifuforge_store::{Digest, FileError};
use serde::{Deserialize, Serialize};

use crate::Metrics;
use crate::json::JsonFormat;

pub(super) const FILE: &str = "improve.json";
const FORMAT: JsonFormat = JsonFormat { name: "journal", format: "kifuforge-improve", version: 1 };

/// The last generation is left out if there is only time for less than this share of its games.
const LEAST_SHARE: f64 = 0.25;

/// The results of the generations in a folder: its file `improve.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Journal {
    /// The game.
    pub game: String,
    /// The model that the first generation began with.
    pub start: Digest,
    /// The time that all runs have taken.
    pub seconds: f64,
    /// The finished generations, in order.
    pub generations: Vec<Generation>,
}

/// One model: how it was made, and how it fared against its teacher.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its place, from 1.
    pub number: usize,
    /// The model.
    pub model: Digest,
    /// The champion that played its games.
    pub teacher: Digest,
    /// How many games that was.
    pub games: u64,
    /// The time for the games, the training and the matches.
    pub seconds: f64,
    /// Its learning curve.
    pub metrics: Metrics,
    /// Its result against the teacher, in a match of fixed length apart from the gate's.
    pub strength: Strength,
    /// Whether it passed the gate, and so teaches the next generation.
    pub shipped: bool,
}

impl Journal {
    pub(super) fn new(game: &str, start: Digest) -> Journal {
        Journal { game: game.to_owned(), start, seconds: 0.0, generations: Vec::new() }
    }

    /// The journal in `folder`, if there is one.
    pub fn load(folder: &Path) -> Result<Option<Journal>, FileError> {
        let path = folder.join(FILE);
        path.exists().then(|| FORMAT.load(&path)).transpose()
    }

    pub(super) fn save(&self, folder: &Path) -> Result<(), FileError> {
        FORMAT.save(&folder.join(FILE), self)
    }

    /// The model of the last generation, whether or not it passed.
    pub(super) fn last_model(&self) -> Digest {
        self.generations.last().map_or(self.start, |last| last.model)
    }

    /// The champion as the last generation left it.
    pub(super) fn champion(&self) -> Digest {
        let of = |last: &Generation| if last.shipped { last.model } else { last.teacher };
        self.generations.last().map_or(self.start, of)
    }

    /// The games of the next generation: twice those of the last, but no more than the `most`
    /// or than fit into `seconds_left`. `None` if another generation is not worth beginning.
    pub(super) fn next_games(&self, first: u64, most: u64, seconds_left: f64) -> Option<u64> {
        let Some(last) = self.generations.last() else { return Some(first.min(most)) };
        let wanted = last.games.saturating_mul(2).min(most);
        let affordable = seconds_left * last.games as f64 / last.seconds;
        let is_worth_it = affordable >= (LEAST_SHARE * last.games.min(most) as f64).max(1.0);
        is_worth_it.then(|| wanted.min(affordable as u64))
    }
}
