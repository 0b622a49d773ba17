//! Hands the end of a game to its exact solver.

use kifuforge_game::{Budget, Game, Score, Solution, Solver};

use crate::Line;
use crate::root::{Pass, Root, RootMove};
use crate::window::Window;

/// A solver at work on one position, within one budget.
pub(crate) struct Solving<'a, G: Game> {
    pub(crate) solver: &'a mut dyn Solver<G>,
    pub(crate) game: &'a G,
    pub(crate) budget: &'a Budget,
    pub(crate) nodes: u64,
}

impl<G: Game> Solving<'_, G> {
    /// Finds out who wins, and says whether it did. In a lost position every move is as bad as
    /// any other by that measure, so the move of the search is kept.
    pub(crate) fn win_draw_loss(&mut self, root: &mut Root<G::Move>) -> bool {
        let window = Window { alpha: -Score::POINT, beta: Score::POINT };
        let Some(Solution { score, best, .. }) = self.solve(self.game, window) else {
            return false;
        };
        let Some(searched) = root.lines().first() else { return false };
        let line = match best {
            Some(best) if score >= Score::ZERO => Line::new(best, [], score),
            _ => Line::new(searched.first(), [], score),
        };
        root.adopt(vec![line]);
        true
    }

    /// Gives the wanted lines their exact scores, and says whether it did.
    pub(crate) fn exact(&mut self, root: &mut Root<G::Move>) -> bool {
        if root.wants_best_of_all() {
            let solution = self.solve(self.game, Window::OPEN);
            let line = solution.and_then(|found| Some(Line::new(found.best?, [], found.score)));
            return line.map(|line| root.adopt(vec![line])).is_some();
        }
        let (depth, is_claimed) = (self.game.empties().unwrap_or_default(), |_| false);
        let pass =
            root.pass(depth, Window::OPEN, is_claimed, |RootMove { mv, .. }, _, window, _| {
                let mut next = self.game.clone();
                next.play(mv);
                let reply = self.solve(&next, window.negated())?;
                Some((-reply.score > window.alpha).then(|| Line::new(mv, reply.best, -reply.score)))
            });
        pass == Pass::Done
    }

    fn solve(&mut self, game: &G, window: Window) -> Option<Solution<G::Move>> {
        let mut budget = self.budget.clone();
        budget.nodes = budget.nodes.map(|limit| limit.saturating_sub(self.nodes));
        let solution = self.solver.solve(game, window.alpha, window.beta, &budget)?;
        self.nodes += solution.nodes;
        Some(solution)
    }
}
