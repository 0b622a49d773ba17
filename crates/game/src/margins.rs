use serde::{Deserialize, Serialize};

use crate::{Game, Score};

/// ProbCut's margins: how far a deep search's score deviates from a shallow one's, measured for
/// one evaluator. A selective search skips a line whose shallow score is far outside the window.
#[doc(alias = "ProbCut")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Margins(Vec<Vec<u16>>);

impl Margins {
    /// Margins from standard deviations in points: a row for each of the game's phases, and in
    /// it a value for each deep depth from 0. The last row and value stand for all later ones.
    pub fn new(deviations: Vec<Vec<u16>>) -> Margins {
        Margins(deviations)
    }

    /// The depth of the shallow search that predicts a search of `depth`: about half of it,
    /// and ending with the same side to move.
    #[inline]
    pub const fn shallow_depth(depth: u32) -> u32 {
        (depth / 2).saturating_sub((depth / 2 + depth) % 2)
    }

    /// The standard deviation for a search of `depth` in `game`, if any was measured.
    #[inline]
    pub fn deviation<G: Game>(&self, game: &G, depth: u32) -> Option<Score> {
        let row = self.0.get(game.ply() / G::PLIES_PER_PHASE).or(self.0.last())?;
        row.get(depth as usize).or(row.last()).map(|&points| Score::new(points.into()))
    }

    /// Whether nothing was measured, so that the search stays at full width.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
