use kifuforge_game::Score;

/// The alpha-beta window. A score outside it is only a bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const OPEN: Window = Window { alpha: Score::new(-32_000), beta: Score::INFINITE };

    /// The null window, which only asks whether the score is above `alpha`.
    #[inline(always)]
    pub(crate) fn null(alpha: Score) -> Window {
        Window { alpha, beta: alpha + Score::POINT }
    }

    /// The lower and the upper bound that a fail-soft `score` proves.
    #[inline(always)]
    pub(crate) fn bounds_of(self, score: Score) -> (Score, Score) {
        let lower = if score > self.alpha { score } else { -Score::INFINITE };
        (lower, if score < self.beta { score } else { Score::INFINITE })
    }

    /// The same window, as the opponent sees it.
    #[inline(always)]
    pub(crate) fn negated(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
