use kifuforge_game::{Budget, Game, Score, Solution, Solver};
use kifuforge_othello::{Move, Othello};

use crate::search::Search;
use crate::table::{Cache, Table};
use crate::window::Window;

/// Othello's exact solver.
///
/// A new one costs nothing: its tables grow with the problems that it is given.
pub struct Endgame {
    table_bytes: usize,
    table: Table,
    cache: Cache,
}

impl Endgame {
    /// A solver on one thread and without a model.
    pub fn new() -> Endgame {
        Endgame { table_bytes: 256 << 20, table: Table::default(), cache: Cache::default() }
    }

    /// Lets the table grow to so many megabytes, rather than 256.
    #[must_use]
    pub fn table_megabytes(self, megabytes: usize) -> Endgame {
        Endgame { table_bytes: megabytes.saturating_mul(1 << 20), table: Table::default(), ..self }
    }
}

impl Default for Endgame {
    fn default() -> Endgame {
        Endgame::new()
    }
}

impl Solver<Othello> for Endgame {
    fn solve(
        &mut self,
        game: &Othello,
        alpha: Score,
        beta: Score,
        budget: &Budget,
    ) -> Option<Solution<Move>> {
        if let Some(score) = game.outcome() {
            return Some(Solution::new(score, None, 1));
        }
        let board = game.board();
        if board.moves() == 0 {
            let mut passed = *game;
            passed.play(Move::PASS);
            let reply = self.solve(&passed, -beta, -alpha, budget)?;
            return Some(Solution::new(-reply.score, Some(Move::PASS), reply.nodes + 1));
        }
        let empties = board.empty().count_ones();
        self.table.begin(empties, self.table_bytes);
        self.cache.reserve(empties);
        let mut search = Search::new(&self.table, &mut self.cache, budget);
        let answer = search.solve(board, Window::between(alpha, beta)).ok()?;
        Some(Solution::new(Othello::score(answer.score), Some(answer.best.into()), search.nodes()))
    }

    fn forget(&mut self) {
        self.table = Table::default();
        self.cache.clear();
    }
}
