//! A player's moves and scores, compared with recorded games and exact solutions.

mod options;
mod results;
mod test_position;
mod worker;

use std::ops::ControlFlow;

use kifuforge_game::{Game, Record, Side, Solver};

pub use options::EvaluationOptions;
pub use results::{Accuracy, EvaluationResult, PhaseAccuracy};

use crate::workers::share_out_in_order;
use crate::{ArenaError, Entrant};
use results::Tally;
use test_position::TestPosition;
use worker::Worker;

type SolverFactory<'a, G> = dyn Fn() -> Option<Box<dyn Solver<G>>> + Sync + 'a;
type Filter<'a, G> = dyn Fn(&Record<G>, usize, Side) -> bool + Sync + 'a;

/// Asks a player for its move in each position of some records.
///
/// A position counts if it has two legal moves or more. A game's first move and dealt moves are
/// left out. A record with [`Record::solutions`] asks for a best move at its start.
///
/// ```
/// use kifuforge_arena::{Entrant, Evaluation, EvaluationOptions};
/// use kifuforge_game::conformance::random_game;
/// use kifuforge_othello::Othello;
///
/// let evaluation = Evaluation::new(Entrant::<Othello>::random(), EvaluationOptions::default());
/// let top1 = evaluation.run((0..50).map(random_game), |_| {})?.overall.top1;
/// assert!(top1.high < 0.2);
/// # Ok::<(), kifuforge_arena::ArenaError>(())
/// ```
#[doc(alias("move prediction", "test suite"))]
pub struct Evaluation<'a, G: Game> {
    entrant: Entrant<G>,
    options: EvaluationOptions,
    make_solver: Box<SolverFactory<'a, G>>,
    is_wanted: Box<Filter<'a, G>>,
}

impl<'a, G: Game> Evaluation<'a, G> {
    /// An evaluation of all moves, without a solver.
    pub fn new(entrant: Entrant<G>, options: EvaluationOptions) -> Self {
        Evaluation {
            entrant,
            options,
            make_solver: Box::new(|| None),
            is_wanted: Box::new(|_, _, _| true),
        }
    }

    /// Finds exact scores with solvers from `make`, one for each thread.
    pub fn with_solver(self, make: impl Fn() -> Option<Box<dyn Solver<G>>> + Sync + 'a) -> Self {
        Evaluation { make_solver: Box::new(make), ..self }
    }

    /// Asks only where `is_wanted` holds of the record, the [`Game::ply`] and the side to move.
    pub fn only(self, is_wanted: impl Fn(&Record<G>, usize, Side) -> bool + Sync + 'a) -> Self {
        Evaluation { is_wanted: Box::new(is_wanted), ..self }
    }

    /// The positions of `record` that are asked.
    pub fn positions(&self, record: &Record<G>) -> Vec<G::Position> {
        self.tests(record).into_iter().map(|test| test.position).collect()
    }

    /// Evaluates the player on `records`, telling `progress` how many are done.
    pub fn run(
        &self,
        mut records: impl Iterator<Item = Record<G>> + Send,
        mut progress: impl FnMut(u64),
    ) -> Result<EvaluationResult, ArenaError> {
        self.run_on(&mut records, &mut progress)
    }

    fn run_on(
        &self,
        records: &mut (dyn Iterator<Item = Record<G>> + Send),
        progress: &mut dyn FnMut(u64),
    ) -> Result<EvaluationResult, ArenaError> {
        let make_worker = || {
            let mut worker = Worker::new(&self.entrant, &self.options, (self.make_solver)());
            move |number, record| worker.evaluate(number, &record, &self.tests(&record))
        };
        let (mut tally, mut done) = (Tally::default(), 0);
        share_out_in_order(self.options.threads, records, make_worker, |answers| {
            tally.add_game(answers);
            done += 1;
            progress(done);
            ControlFlow::Continue(())
        })?;
        tally.results(G::UNIT, G::PLIES_PER_PHASE, self.entrant.profile())
    }

    fn tests(&self, record: &Record<G>) -> Vec<TestPosition<G>> {
        TestPosition::all_in(record, |game| {
            game.ply() >= self.options.from_ply && (self.is_wanted)(record, game.ply(), game.side())
        })
    }
}
