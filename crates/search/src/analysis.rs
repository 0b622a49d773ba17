use std::time::Duration;

use kifuforge_game::Score;

/// What a search has found out about a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The best lines, the best first. Only a finished game has none.
    pub lines: Vec<Line<M>>,
    /// The depth of the search, in plies.
    pub depth: u32,
    /// How far the scores can be trusted.
    pub certainty: Certainty,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl<M: Copy> Analysis<M> {
    /// An analysis that took no search.
    pub fn new(lines: Vec<Line<M>>, certainty: Certainty) -> Self {
        Analysis { lines, depth: 0, certainty, nodes: 0, elapsed: Duration::ZERO }
    }

    /// The best line, unless the game is over.
    pub fn best(&self) -> Option<&Line<M>> {
        self.lines.first()
    }
}

/// A principal variation: a move, the play expected after it, and its score for the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "pv", alias = "principal variation")]
pub struct Line<M> {
    moves: Vec<M>,
    score: Score,
}

impl<M: Copy> Line<M> {
    /// The line that begins with `first` and goes on with `rest`.
    pub fn new(first: M, rest: impl IntoIterator<Item = M>, score: Score) -> Self {
        Line { moves: std::iter::once(first).chain(rest).collect(), score }
    }

    /// The move to play.
    pub fn first(&self) -> M {
        self.moves[0]
    }

    /// All moves, passes included. There may be fewer than the depth of the search.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The score for the side that plays the first move.
    pub fn score(&self) -> Score {
        self.score
    }
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certainty {
    /// The score means nothing: the move was not chosen by one.
    Unscored,
    /// The score is an evaluator's estimate.
    Estimate,
    /// The score is that of an opening book.
    Book,
    /// The sign of the score is proven.
    WinDrawLoss,
    /// The score is the result of perfect play.
    Exact,
}

/// The score of a move, from the `value` of the position after it. A mate is one ply further off.
pub(crate) fn backed_up(value: Score) -> Score {
    -value + Score::new(if value.is_mate() { value.points().signum() } else { 0 })
}
