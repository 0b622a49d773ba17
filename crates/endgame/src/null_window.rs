use kifuforge_othello::Square;

use crate::bounds::NO_SCORE;

/// A null window: the odd threshold to test the score against, and how sure the result must be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NullWindow {
    pub(crate) threshold: i32,
    pub(crate) confidence: Confidence,
}

impl NullWindow {
    /// The same window, as the opponent sees it.
    #[inline(always)]
    pub(crate) fn negated(self) -> NullWindow {
        NullWindow { threshold: -self.threshold, ..self }
    }
}

/// The selectivity of a search: how sure ProbCut must be. All but the last level are selective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Confidence {
    Low,
    Medium,
    High,
    Exact,
}

impl Confidence {
    pub(crate) const ALL: [Confidence; 4] =
        [Confidence::Low, Confidence::Medium, Confidence::High, Confidence::Exact];

    /// ProbCut's margin in discs, unless the search is exact.
    #[inline(always)]
    pub(crate) fn margin(self) -> Option<i32> {
        match self {
            Confidence::Low => Some(5),
            Confidence::Medium => Some(9),
            Confidence::High => Some(13),
            Confidence::Exact => None,
        }
    }

    /// The selective searches that save more than they cost with this many empty squares, in order.
    pub(crate) fn selective_levels(empties: u32) -> &'static [Confidence] {
        match empties {
            ..18 => &[],
            18..21 => &[Confidence::Low, Confidence::Medium],
            21.. => &[Confidence::Low, Confidence::Medium, Confidence::High],
        }
    }
}

/// The best move of a search so far, and its score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BestMove {
    pub(crate) score: i32,
    pub(crate) square: Square,
}

impl BestMove {
    /// Worse than any real move.
    pub(crate) const NONE: BestMove = BestMove { score: NO_SCORE, square: Square::first_of(1) };

    /// Takes the move on `square` if its `score` is higher.
    #[inline(always)]
    pub(crate) fn consider(&mut self, square: Square, score: i32) {
        if score > self.score {
            *self = BestMove { score, square };
        }
    }
}
