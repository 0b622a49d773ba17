use crate::{Game, Score};

/// Estimates positions, carrying what it can from a position to the next.
///
/// One evaluator serves many threads. Whatever changes along a line of play is its `State`.
pub trait Evaluator<G: Game>: Send + Sync + 'static {
    /// What is known of one position, such as its pattern indices.
    #[doc(alias = "accumulator")]
    type State: Send;

    /// Whether a search should remember its scores by [`Game::key`]. That pays if a score costs
    /// more than a look into memory, and needs positions with one key to have one score.
    #[doc(alias("evaluation cache", "eval hash"))]
    const IS_CACHED: bool = false;

    /// The state of `game`, from scratch.
    fn state(&self, game: &G) -> Self::State;

    /// The state of `game`, from the state `before` the move that was just `played`.
    #[inline]
    fn advance(&self, _before: &Self::State, game: &G, _played: &G::Undo) -> Self::State {
        self.state(game)
    }

    /// The static evaluation for the side to move, within [`Score::MAX_ESTIMATE`].
    fn score(&self, state: &Self::State, game: &G) -> Score;

    /// [`Evaluator::advance`] and [`Evaluator::score`] in one step, for the leaves of a search.
    #[inline]
    fn score_after(&self, before: &Self::State, game: &G, played: &G::Undo) -> Score {
        self.score(&self.advance(before, game, played), game)
    }

    /// Guesses what each quiet move of `game` adds to its mover's estimate, without playing it.
    /// With [`crate::Tactics::HISTORY_ORDERING`], the search orders quiet moves by it.
    #[inline]
    fn previewer(&self, _game: &G) -> impl FnMut(G::Move) -> Score {
        |_| Score::ZERO
    }

    /// Whether the previews of a position differ from the scores after its moves by one constant.
    #[inline]
    fn previews_exactly(&self) -> bool {
        false
    }

    /// The estimate for the side to move, from scratch.
    fn evaluate(&self, game: &G) -> Score {
        self.score(&self.state(game), game)
    }

    /// A final score on the scale of this evaluator's estimates.
    #[inline]
    fn ending(&self, outcome: Score) -> Score {
        outcome
    }
}

/// Scores every unfinished game as even. Searched to the end, it plays plain minimax.
#[derive(Clone, Copy, Debug, Default)]
pub struct Indifferent;

impl<G: Game> Evaluator<G> for Indifferent {
    type State = ();

    fn state(&self, _game: &G) {}

    fn score(&self, _state: &(), _game: &G) -> Score {
        Score::ZERO
    }
}
