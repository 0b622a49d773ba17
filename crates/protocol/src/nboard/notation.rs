use std::time::Duration;

use kifuforge_game::{Game, Score};
use kifuforge_othello::{Move, Othello};

use super::clock::parse_time;

pub(super) fn write_move(mv: Move) -> String {
    mv.square().map_or("PA".into(), |square| square.to_string().to_uppercase())
}

/// A score in discs.
pub(super) fn write_score(score: Score) -> String {
    format!("{:.2}", Othello::UNIT.of(score))
}

/// `MOVE/EVAL/TIME`, of which the last two may be empty or missing. Edax puts spaces instead.
pub(super) struct Annotated<'a> {
    pub(super) mv: &'a str,
    eval: &'a str,
    time: &'a str,
}

impl<'a> Annotated<'a> {
    pub(super) fn split(text: &'a str) -> Self {
        let separator = if text.contains('/') { '/' } else { ' ' };
        let mut parts = text.splitn(3, separator).map(str::trim);
        let [mv, eval, time] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Annotated { mv, eval, time }
    }

    pub(super) fn score(&self) -> Option<Score> {
        let discs = self.eval.parse::<f32>().ok().filter(|discs| discs.is_finite())?;
        Some(Othello::UNIT.score(discs))
    }

    pub(super) fn time(&self) -> Result<Option<Duration>, String> {
        let time = || parse_time(self.time).ok_or_else(|| format!("{:?} is no time", self.time));
        (!self.time.is_empty()).then(time).transpose()
    }
}
