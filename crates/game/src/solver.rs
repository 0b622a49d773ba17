use crate::{Budget, Game, Score};

/// Plays the end of a game perfectly, faster than the general search could.
pub trait Solver<G: Game>: Send {
    /// The final score of `game` under perfect play, or `None` if the budget ran out first.
    ///
    /// The score is exact if it lies strictly between `alpha` and `beta`. Otherwise it is a bound
    /// on the same side of the window as the truth.
    fn solve(
        &mut self,
        game: &G,
        alpha: Score,
        beta: Score,
        budget: &Budget,
    ) -> Option<Solution<G::Move>>;

    /// Forgets earlier positions, so that what follows is as from a new solver. This is cheap.
    fn forget(&mut self);

    /// Solving costs about as much as a search that stops this many plies before the end of the
    /// game, so iterative deepening hands over there.
    fn handover_plies(&self) -> u32 {
        10
    }

    /// The exact score and a best move, however long that takes.
    fn solve_exactly(&mut self, game: &G) -> Solution<G::Move> {
        self.solve(game, -Score::INFINITE, Score::INFINITE, &Budget::default())
            .expect("an unlimited budget is never spent")
    }
}

/// What a [`Solver`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The score for the side to move.
    pub score: Score,
    /// A legal move, which reaches the score unless that is at most `alpha`. A finished game
    /// has none.
    pub best: Option<M>,
    /// The positions visited.
    pub nodes: u64,
}

impl<M> Solution<M> {
    /// A solution from its parts.
    pub fn new(score: Score, best: Option<M>, nodes: u64) -> Self {
        Solution { score, best, nodes }
    }
}
