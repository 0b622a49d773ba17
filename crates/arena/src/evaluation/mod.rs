//! A player's moves and scores, compared with recorded games, scored positions and exact solutions.

mod options;
mod results;
mod test_position;
mod worker;

use std::ops::ControlFlow;

use kifuforge_game::{Game, Record, ScoredPosition, Side, Solver};

pub use options::EvaluationOptions;
pub use results::{Accuracy, EvaluationResult, PhaseAccuracy};

use crate::workers::share_out_in_order;
use crate::{ArenaError, Entrant, Fault};
use results::Tally;
use test_position::TestPosition;
use worker::{Answer, Worker};

/// How many scored positions a thread takes at a time.
const BATCH: usize = 256;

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

    /// Whether `scored` is asked. It is if it has a score, or a move and another to choose from,
    /// unless its game is over. [`Evaluation::only`] does not apply to it.
    pub fn asks(&self, scored: &ScoredPosition<G>) -> bool {
        self.test_of(scored).is_some()
    }

    /// Evaluates the player on `records`, telling `progress` how many are done.
    pub fn run(
        &self,
        mut records: impl Iterator<Item = Record<G>> + Send,
        mut progress: impl FnMut(u64),
    ) -> Result<EvaluationResult, ArenaError> {
        self.run_with_scored(&mut records, &mut std::iter::empty(), &mut progress)
    }

    /// Evaluates the player on `records` and then on `scored` positions, telling `progress` how
    /// many of both are done.
    pub fn run_with_scored(
        &self,
        records: &mut (dyn Iterator<Item = Record<G>> + Send),
        scored: &mut (dyn Iterator<Item = ScoredPosition<G>> + Send),
        progress: &mut dyn FnMut(u64),
    ) -> Result<EvaluationResult, ArenaError> {
        let worker = || Worker::new(&self.entrant, &self.options, (self.make_solver)());
        let for_games = || {
            let mut worker = worker();
            move |number, record| worker.evaluate(number, &record, &self.tests(&record))
        };
        let (mut tally, mut done) = (Tally::default(), 0);
        share_out_in_order(self.options.threads, records, for_games, |answers| {
            tally.add_game(answers);
            done += 1;
            progress(done);
            ControlFlow::Continue(())
        })?;

        let for_batches = || {
            let mut worker = worker();
            move |number, batch: Vec<_>| {
                Ok((batch.len(), self.ask_batch(&mut worker, number, &batch)?))
            }
        };
        let next_batch =
            || Some(Vec::from_iter(scored.take(BATCH))).filter(|batch| !batch.is_empty());
        let mut batches = std::iter::from_fn(next_batch).peekable();
        if batches.peek().is_some() {
            share_out_in_order(self.options.threads, batches, for_batches, |(count, clusters)| {
                clusters.into_iter().for_each(|answers| tally.add_scored(answers));
                done += count as u64;
                progress(done);
                ControlFlow::Continue(())
            })?;
        }
        tally.results(G::UNIT, G::PLIES_PER_PHASE, self.entrant.profile())
    }

    /// The answers for each run of positions that seem to be of one game.
    fn ask_batch(
        &self,
        worker: &mut Worker<G>,
        number: u64,
        batch: &[ScoredPosition<G>],
    ) -> Result<Vec<Vec<Result<Answer, Fault>>>, ArenaError> {
        let (mut clusters, mut numbers) = (Vec::new(), number * BATCH as u64..);
        for run in batch.chunk_by(|earlier, next| next.shares_game_with(earlier)) {
            let tests = run.iter().filter_map(|scored| self.test_of(scored)).zip(&mut numbers);
            let answers = tests.map(|(test, number)| worker.evaluate_alone(number, &test));
            clusters.push(answers.collect::<Result<_, _>>()?);
        }
        Ok(clusters)
    }

    fn test_of(&self, scored: &ScoredPosition<G>) -> Option<TestPosition<G>> {
        TestPosition::of_scored(scored).filter(|_| scored.ply() >= self.options.from_ply)
    }

    fn tests(&self, record: &Record<G>) -> Vec<TestPosition<G>> {
        TestPosition::all_in(record, |game| {
            game.ply() >= self.options.from_ply && (self.is_wanted)(record, game.ply(), game.side())
        })
    }
}
