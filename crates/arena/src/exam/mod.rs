//! A player's moves and scores, held against recorded games and exact solutions.

mod examiner;
mod question;
mod scorecard;

use std::ops::ControlFlow;

use kifuforge_game::{Game, Record, Side, Solver, Stop};

pub use scorecard::{Marks, PhaseMarks, Scorecard};

use crate::workers::{cores, share_out_in_order};
use crate::{ArenaError, Entrant};
use examiner::Examiner;
use question::Question;
use scorecard::Tally;

type SolverFactory<'a, G> = dyn Fn() -> Option<Box<dyn Solver<G>>> + Sync + 'a;
type Filter<'a, G> = dyn Fn(&Record<G>, usize, Side) -> bool + Sync + 'a;

/// What an [`Exam`] asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExamOptions {
    /// Positions after fewer plies are left out.
    pub from_ply: usize,
    /// Positions with at most so many empty squares are solved, if the exam has a solver.
    pub exact_empties: u32,
    /// Whether the player's scores are in the game's unit, so that their error means something.
    pub scores_are_in_units: bool,
    /// The seed of a player that uses chance.
    pub seed: u64,
    /// How many games are gone through at once. No result depends on it.
    pub threads: usize,
    /// Ends the exam without a result.
    pub stop: Stop,
}

impl Default for ExamOptions {
    fn default() -> Self {
        ExamOptions {
            from_ply: 0,
            exact_empties: 0,
            scores_are_in_units: true,
            seed: 0,
            threads: cores(),
            stop: Stop::default(),
        }
    }
}

/// Asks a player for its move in each position of some records.
///
/// A position counts if it has two legal moves or more. A game's first move and dealt moves are
/// left out. A record with [`Record::solutions`] asks for a best move at its start.
///
/// ```
/// use kifuforge_arena::{Entrant, Exam, ExamOptions};
/// use kifuforge_game::conformance::random_game;
/// use kifuforge_othello::Othello;
///
/// let exam = Exam::new(Entrant::<Othello>::random(), ExamOptions::default());
/// let top1 = exam.sit((0..50).map(random_game), |_| {})?.overall.top1;
/// assert!(top1.high < 0.2);
/// # Ok::<(), kifuforge_arena::ArenaError>(())
/// ```
pub struct Exam<'a, G: Game> {
    entrant: Entrant<G>,
    options: ExamOptions,
    make_solver: Box<SolverFactory<'a, G>>,
    is_wanted: Box<Filter<'a, G>>,
}

impl<'a, G: Game> Exam<'a, G> {
    /// An exam of all moves, without a solver.
    pub fn new(entrant: Entrant<G>, options: ExamOptions) -> Self {
        Exam {
            entrant,
            options,
            make_solver: Box::new(|| None),
            is_wanted: Box::new(|_, _, _| true),
        }
    }

    /// Finds exact scores with solvers from `make`, one for each thread.
    pub fn with_solver(self, make: impl Fn() -> Option<Box<dyn Solver<G>>> + Sync + 'a) -> Self {
        Exam { make_solver: Box::new(make), ..self }
    }

    /// Asks only where `is_wanted` holds of the record, the [`Game::ply`] and the side to move.
    pub fn only(self, is_wanted: impl Fn(&Record<G>, usize, Side) -> bool + Sync + 'a) -> Self {
        Exam { is_wanted: Box::new(is_wanted), ..self }
    }

    /// The positions of `record` that are asked.
    pub fn positions(&self, record: &Record<G>) -> Vec<G::Position> {
        self.questions(record).into_iter().map(|question| question.position).collect()
    }

    /// Goes through `records`, telling `progress` how many are done.
    pub fn sit(
        &self,
        records: impl Iterator<Item = Record<G>> + Send,
        mut progress: impl FnMut(u64),
    ) -> Result<Scorecard, ArenaError> {
        let hire = || {
            let mut examiner = Examiner::new(&self.entrant, &self.options, (self.make_solver)());
            move |number, record| examiner.examine(number, &record, &self.questions(&record))
        };
        let (mut tally, mut done) = (Tally::default(), 0);
        share_out_in_order(self.options.threads, records, hire, |answers| {
            tally.add_game(answers);
            done += 1;
            progress(done);
            ControlFlow::Continue(())
        })?;
        tally.scorecard::<G>(&self.entrant)
    }

    fn questions(&self, record: &Record<G>) -> Vec<Question<G>> {
        Question::all_in(record, |game| {
            game.ply() >= self.options.from_ply && (self.is_wanted)(record, game.ply(), game.side())
        })
    }
}
