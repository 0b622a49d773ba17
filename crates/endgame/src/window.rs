use kifuforge_game::{Game, Score};
use kifuforge_othello::Othello;

use crate::bounds::{Bounds, WIPE_OUT};

/// The scores that a caller wants told apart: those between the lowest threshold and the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    lowest: i32,
    highest: i32,
}

impl Window {
    /// The window of the final scores strictly between `alpha` and `beta`.
    pub(crate) fn between(alpha: Score, beta: Score) -> Window {
        let threshold_above = |points: i32| {
            let even = points.div_euclid(2 * Othello::UNIT.points()) * 2;
            (even + 1).clamp(1 - WIPE_OUT, WIPE_OUT - 1)
        };
        let lowest = threshold_above(alpha.points());
        Window { lowest, highest: threshold_above(beta.points().saturating_sub(1)).max(lowest) }
    }

    /// The threshold nearest to the odd `guess` whose test tells something new, if any does.
    pub(crate) fn next_threshold(self, known: Bounds, guess: i32) -> Option<i32> {
        let lowest = self.lowest.max(i32::from(known.lower) + 1);
        let highest = self.highest.min(i32::from(known.upper) - 1);
        (lowest <= highest).then(|| guess.clamp(lowest, highest))
    }

    /// The score to report once no threshold is left to test.
    pub(crate) fn score(self, known: Bounds) -> i32 {
        i32::from(if i32::from(known.upper) < self.lowest { known.upper } else { known.lower })
    }
}
