use std::sync::Arc;
use std::thread;

use kifuforge_game::{Budget, EvalCache, Game, Score, Solution, Solver};
use kifuforge_othello::{Board, Move, Othello, PatternEvaluator};

use crate::kernel::{self, Kernel};
use crate::search::{Caches, Search, Shared};
use crate::table::TranspositionTable;
use crate::team::{NodeCounter, Team};
use crate::window::Window;

/// A smaller problem is solved before more threads would have started.
const TEAM_EMPTIES: u32 = 16;

/// Othello's exact solver.
///
/// A new one costs nothing: its tables grow with the problems that it is given. No option changes
/// an exact score. On one thread the moves and node counts repeat as well, as they depend only on
/// the options and on the calls since [`Solver::forget`].
///
/// ```
/// use kifuforge_endgame::Endgame;
/// use kifuforge_game::{Budget, Score, Solver};
///
/// let game = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOO-XXXXOO-- X".parse()?;
/// let mut solver = Endgame::new().threads(2).table_megabytes(64);
/// // The narrowest window round zero asks only who wins.
/// let solution = solver.solve(&game, -Score::POINT, Score::POINT, &Budget::default());
/// assert!(solution.is_some_and(|solution| solution.score > Score::ZERO));
/// # Ok::<(), kifuforge_game::NotationError>(())
/// ```
pub struct Endgame {
    model: Option<Arc<PatternEvaluator>>,
    table_bytes: usize,
    table: TranspositionTable,
    caches: Caches,
    /// The caches of each further thread.
    helpers: Vec<Caches>,
}

impl Endgame {
    /// A solver on one thread and without a model.
    pub fn new() -> Endgame {
        Endgame {
            model: None,
            table_bytes: 256 << 20,
            table: TranspositionTable::default(),
            caches: Caches::default(),
            helpers: Vec::new(),
        }
    }

    /// Lets `model` say which moves to try first, which makes large problems much quicker.
    #[must_use]
    pub fn ordered_by(mut self, model: Arc<PatternEvaluator>) -> Endgame {
        for caches in self.helpers.iter_mut().chain([&mut self.caches]) {
            caches.estimates = EvalCache::default();
        }
        Endgame { model: Some(model), ..self }
    }

    /// Solves large problems on this many threads, the caller's included. They live for one call.
    #[must_use]
    pub fn threads(self, threads: usize) -> Endgame {
        Endgame { helpers: (1..threads).map(|_| Caches::default()).collect(), ..self }
    }

    /// Lets the table grow to this many megabytes, rather than 256.
    #[must_use]
    pub fn table_megabytes(self, megabytes: usize) -> Endgame {
        Endgame {
            table_bytes: megabytes.saturating_mul(1 << 20),
            table: TranspositionTable::default(),
            ..self
        }
    }

    /// Solves a board on which the mover has a move.
    fn solve_with(
        &mut self,
        kernel: impl Kernel,
        board: Board,
        window: Window,
        budget: &Budget,
    ) -> Option<Solution<Move>> {
        let empties = board.empty().count_ones();
        self.table.begin(empties, self.table_bytes);
        let (counter, team) = (NodeCounter::new(budget), Team::default());
        let shared = Shared {
            table: &self.table,
            counter: &counter,
            model: self.model.as_deref(),
            team: (empties >= TEAM_EMPTIES && !self.helpers.is_empty()).then_some(&team),
        };
        let mut solve =
            || Search::new(kernel, shared, &mut self.caches, empties).solve(board, window);
        let best = match shared.team {
            None => solve(),
            Some(team) => thread::scope(|scope| {
                for caches in &mut self.helpers {
                    let help = move || Search::new(kernel, shared, caches, empties).help(team);
                    // If the system refuses a thread, the others do its share.
                    thread::Builder::new().spawn_scoped(scope, help).ok();
                }
                team.lead(solve)
            }),
        };
        let best = best.ok()?;
        Some(Solution::new(Othello::score(best.score), Some(best.square.into()), counter.nodes()))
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
        if game.board().moves() == 0 {
            let mut passed = *game;
            passed.play(Move::PASS);
            let reply = self.solve(&passed, -beta, -alpha, budget)?;
            return Some(Solution::new(-reply.score, Some(Move::PASS), reply.nodes + 1));
        }
        let window = Window::between(alpha, beta);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = kernel::Avx512::detect() {
            return self.solve_with(avx512, game.board(), window, budget);
        } else if let Some(avx2) = kernel::Avx2::detect() {
            return self.solve_with(avx2, game.board(), window, budget);
        }
        self.solve_with(kernel::Portable, game.board(), window, budget)
    }

    /// Solving `n` empty squares takes about as long as a midgame search of depth `n - 10`.
    fn handover_plies(&self) -> u32 {
        10
    }

    fn forget(&mut self) {
        self.table = TranspositionTable::default();
        self.caches.positions.clear();
        self.helpers.iter_mut().for_each(|caches| caches.positions.clear());
    }
}
