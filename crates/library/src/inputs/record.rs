//! One game of a dataset, in terms that every game shares.

use kifuforge_game::{Record, Side, Verdict};
use serde::Serialize;

use super::dataset::Dataset;
use crate::games::{Kit, with_game};

/// A game with what its record says of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// The position before the first move.
    pub start: String,
    /// The moves, with passes.
    pub moves: Vec<String>,
    /// Who played Black.
    pub black: Option<String>,
    /// Who played White.
    pub white: Option<String>,
    /// The tournament or server.
    pub event: Option<String>,
    /// As in `1977-10-29`, or as much of that as is known.
    pub date: Option<String>,
    /// Black's result: 1 for a win, ½ for a draw and 0 for a loss.
    pub result: Option<f32>,
    /// Black's final margin, in the game's unit.
    pub margin: Option<f32>,
}

impl Dataset {
    /// The game with this `number`, counted from 0.
    pub fn record(&self, number: usize) -> Option<GameRecord> {
        let is_there = number < self.len();
        with_game!(self.game(), K => is_there.then(|| spell(self.own::<K>().record(number))))
    }
}

fn spell<K: Kit>(record: Record<K>) -> GameRecord {
    let points = |winner: Option<Side>| winner.map_or(0.5, |side| f32::from(side == Side::Black));
    GameRecord {
        start: record.start().to_string(),
        moves: record.moves().map(|mv| mv.to_string()).collect(),
        result: record.verdict().map(|verdict| points(verdict.winner())),
        margin: match record.verdict() {
            Some(Verdict::Margin(margin)) => Some(K::UNIT.of(margin)),
            _ => None,
        },
        date: record.info.date.map(|date| date.to_string()),
        black: record.info.black.name,
        white: record.info.white.name,
        event: record.info.event,
    }
}
