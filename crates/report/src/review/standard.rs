use kifuforge_game::{Score, Unit};
use kifuforge_search::Limits;

/// How strictly a game is judged. Scores are in the game's unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "thresholds")]
pub struct Standard {
    /// How far each position is searched.
    pub limits: Limits,
    /// The smallest loss that counts as a mistake. A blunder loses three times that.
    pub mistake: f32,
    /// Scores beyond this count as equal to it, so a smaller winning lead is no mistake.
    pub decisive: f32,
}

impl Standard {
    /// A standard from its parts.
    pub fn new(limits: Limits, mistake: f32, decisive: f32) -> Standard {
        Standard { limits, mistake, decisive }
    }

    pub(crate) fn bounded(&self, score: Score, unit: Unit) -> f32 {
        unit.of(score).min(self.decisive).max(-self.decisive)
    }
}
