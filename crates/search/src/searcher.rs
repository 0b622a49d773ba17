use std::collections::TryReserveError;
use std::sync::Arc;

use kifuforge_game::{Evaluator, Margins, Solver, Stop, Tactics};

use crate::deepening::{Deepening, Progress};
use crate::plan::Plan;
use crate::root::Root;
use crate::solving::Solving;
use crate::table::TranspositionTable;
use crate::tree::{Memory, Tree};
use crate::{Analysis, Certainty, Engine, Limits, MateResult, MateSearch, Probe};

const DEFAULT_TABLE_BYTES: usize = 64 << 20;

/// An [`Engine`] that searches by iterative deepening, and solves the end if it can.
///
/// It has no solver and no ProbCut margins until it is given some. `kifuforge::Player::engine`
/// makes one that has both.
///
/// ```
/// use std::sync::Arc;
/// # use kifuforge_game::Game;
/// use kifuforge_search::{Engine, Limits, Searcher};
/// # let (game, evaluator) = (kifuforge_othello::Othello::start(), kifuforge_othello::Classic);
///
/// let mut searcher = Searcher::new(Arc::new(evaluator));
/// let analysis = searcher.analyse(&game, &Limits::depth(6));
/// assert_eq!(analysis.lines[0].moves().len(), 6);
/// ```
pub struct Searcher<G: Tactics, E> {
    evaluator: Arc<E>,
    margins: Margins,
    solver: Option<Box<dyn Solver<G>>>,
    table_bytes: usize,
    table: TranspositionTable,
    memory: Memory<G::Move>,
    /// The memories of the threads after the first.
    helpers: Vec<Memory<G::Move>>,
    /// Whether the table holds scores of a selective search, which a full one must not trust.
    was_selective: bool,
}

impl<G: Tactics, E: Evaluator<G>> Searcher<G, E> {
    /// A searcher without a solver and without ProbCut.
    pub fn new(evaluator: Arc<E>) -> Self {
        Searcher {
            evaluator,
            margins: Margins::default(),
            solver: None,
            table_bytes: DEFAULT_TABLE_BYTES,
            table: TranspositionTable::default(),
            memory: Memory::default(),
            helpers: Vec::new(),
            was_selective: false,
        }
    }

    /// Lets a selective search use ProbCut, with the margins that were measured for its evaluator.
    pub fn with_margins(self, margins: Margins) -> Self {
        Searcher { margins, ..self }
    }

    /// Hands the end of the game to `solver`, if there is one.
    pub fn with_solver(self, solver: Option<Box<dyn Solver<G>>>) -> Self {
        Searcher { solver, ..self }
    }

    /// Bounds the transposition table, which by default grows to 64 MB as searches need it.
    pub fn with_table_bytes(self, table_bytes: usize) -> Self {
        Searcher { table_bytes, ..self }
    }

    /// Opens `game` for searches of at most `depth` below single moves.
    pub fn probe<'a>(&'a mut self, game: &'a mut G, depth: u32) -> Probe<'a, G, E> {
        self.prepare_table(TranspositionTable::bytes_for(depth).min(self.table_bytes), false);
        Probe::new(Tree::new(game, &*self.evaluator, &self.table, &mut self.memory))
    }

    fn prepare_table(&mut self, bytes: usize, selective: bool) {
        if std::mem::replace(&mut self.was_selective, selective) && !selective {
            self.table.clear();
        }
        self.table.prepare(bytes);
    }

    fn iterative_deepening(&mut self, game: &G, plan: &Plan, progress: &mut Progress<G::Move>) {
        let probcut = plan.selective && G::PROBCUT && !self.margins.is_empty();
        let selective = probcut || plan.selective && G::HEURISTIC_PRUNING;
        self.prepare_table(plan.table_bytes::<G>(self.table_bytes), selective);
        self.helpers.resize_with(plan.threads - 1, Memory::default);
        let (evaluator, table) = (&*self.evaluator, &self.table);
        let margins = probcut.then_some(&self.margins);
        let search = Deepening { game, evaluator, table, plan, selective, margins };
        search.run(&mut self.memory, &mut self.helpers, progress);
    }

    fn solve(&mut self, game: &G, plan: &Plan, progress: &mut Progress<G::Move>) {
        let (Some(solver), Some(empties)) = (self.solver.as_deref_mut(), game.empties()) else {
            return;
        };
        let nodes = progress.analysis.nodes;
        let mut solving = Solving { solver, game, budget: &plan.budget, nodes };
        // The winner is found much sooner than the margin, which matters if time may run out.
        let may_run_out = plan.budget.deadline.is_some() || plan.budget.nodes.is_some();
        if may_run_out && progress.root.wants_best_of_all() {
            if !solving.win_draw_loss(&mut progress.root) {
                return;
            }
            progress.analysis.nodes = solving.nodes;
            progress.finish(empties, Certainty::WinDrawLoss, plan);
        }
        if solving.exact(&mut progress.root) {
            progress.analysis.nodes = solving.nodes;
            progress.finish(empties, Certainty::Exact, plan);
        }
    }
}

impl<G: Tactics, E: Evaluator<G>> Engine<G> for Searcher<G, E> {
    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        let plan = Plan::new(game, limits, stop, self.solver.as_deref());
        let (mut moves, lines) = (Vec::new(), limits.lines.unwrap_or(1));
        // A move that is always worse than another matters only among several lines.
        if lines == 1 && limits.root_moves.is_empty() {
            game.candidates(|mv| moves.push(mv))
        } else {
            moves = limits.moves_of(game)
        }
        let is_restricted = !limits.root_moves.is_empty();
        let root = Root::new(moves.into_iter(), lines, is_restricted);
        let analysis = Analysis::new(Vec::new(), Certainty::Exact);
        let mut progress = Progress { root, analysis, report };
        if !progress.root.moves().is_empty() {
            self.iterative_deepening(game, &plan, &mut progress);
            if plan.solves && progress.analysis.depth == plan.depth {
                self.solve(game, &plan, &mut progress);
            }
        }
        progress.update(&plan);
        progress.analysis
    }

    fn new_game(&mut self, _seed: u64) {
        if self.table.is_used() {
            self.table.clear();
        }
        self.memory.clear();
        self.helpers.iter_mut().for_each(Memory::clear);
        if let Some(solver) = &mut self.solver {
            solver.forget();
        }
    }

    fn allocate(&mut self, limits: &Limits) -> Result<(), TryReserveError> {
        limits.table_bytes.map_or(Ok(()), |bytes| self.table.resize(bytes))
    }

    fn find_mate(
        &mut self,
        game: &G,
        limits: &Limits,
        stop: &Stop,
    ) -> Option<(MateResult<G::Move>, u64)> {
        let mut search =
            limits.table_bytes.into_iter().fold(MateSearch::new(), MateSearch::with_table_bytes);
        let result = search.solve(game, &Plan::new(game, limits, stop, None).budget);
        Some((result, search.nodes()))
    }
}
