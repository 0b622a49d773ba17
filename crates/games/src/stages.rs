//! The generic stages that take longest to compile, compiled here for one game.
//!
//! Generic code is compiled in the crate that calls it. By way of these pointers half of it is
//! compiled here, on one core, while the library is compiled on another.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use kifuforge_dataset::{Dataset, Ingester};
use kifuforge_game::{Evaluator as _, FeatureSet, Game, Margins, Record, Solver, Tactics, perft};
use kifuforge_learn::{
    Disagreement, GenerateError, JobOptions, Labelling, Progress, SelfPlay, TrainError, Trained,
    Training, fit_margins,
};
use kifuforge_model::FileError;
use kifuforge_search::{Book, BookBuilder, Engine, Searcher};

type Evaluator<F> = Arc<<F as FeatureSet>::Evaluator>;
type MakeEngine<'a, G> = &'a (dyn Fn() -> Box<dyn Engine<G>> + Sync);
type Generated<F> = Result<Dataset<<F as FeatureSet>::Game>, GenerateError>;

/// The stages for the features `F`.
#[allow(clippy::type_complexity, reason = "each is the signature of one function")]
pub struct Stages<F: FeatureSet> {
    /// A [`Searcher`] with margins and a solver.
    pub searcher:
        fn(Evaluator<F>, Margins, Option<Box<dyn Solver<F::Game>>>) -> Box<dyn Engine<F::Game>>,
    /// [`Training::run`].
    pub train:
        fn(&Training<F>, &mut (dyn FnMut(Progress) + Send)) -> Result<Trained<F>, TrainError>,
    /// [`SelfPlay::run`].
    pub self_play: fn(&SelfPlay<F::Game>, &JobOptions, &mut dyn FnMut(u64, u64)) -> Generated<F>,
    /// [`Labelling::run`].
    pub label: fn(&Labelling<F::Game>, &JobOptions, &mut dyn FnMut(u64, u64)) -> Generated<F>,
    /// [`fit_margins`].
    pub fit_margins: fn(&Evaluator<F>, &[Record<F::Game>], u32) -> Margins,
    /// [`Disagreement::widest`].
    pub disagreements: fn(&Evaluator<F>, &[Record<F::Game>]) -> Vec<Disagreement>,
    /// [`Ingester::add`].
    pub ingest: fn(&mut Ingester<F::Game>, Record<F::Game>) -> bool,
    /// [`Ingester::add_dataset`].
    pub ingest_dataset: fn(&mut Ingester<F::Game>, Dataset<F::Game>),
    /// [`BookBuilder::add`].
    pub add_to_book: fn(&mut BookBuilder<F::Game>, &Record<F::Game>),
    /// [`BookBuilder::build`].
    pub build_book: fn(
        BookBuilder<F::Game>,
        MakeEngine<F::Game>,
        &(dyn Fn(usize, usize) + Sync),
    ) -> Book<F::Game>,
    /// [`Book::learn`].
    pub learn: fn(&Path, &Record<F::Game>, MakeEngine<F::Game>) -> Result<Book<F::Game>, FileError>,
    /// [`perft`].
    pub perft: fn(&F::Game, u32) -> u64,
    /// Scores every child of some positions a number of times, and counts the scores.
    pub score_children: fn(&F::Evaluator, &mut [F::Game], usize) -> u64,
}

impl<F: FeatureSet<Game: Tactics>> Stages<F> {
    pub(crate) fn new() -> Self {
        Stages {
            searcher: |evaluator, margins, solver| {
                Box::new(Searcher::new(evaluator).with_margins(margins).with_solver(solver))
            },
            train: |training, report| training.run(report),
            self_play: |job, options, report| job.run(options, report),
            label: |job, options, report| job.run(options, report),
            fit_margins: |evaluator, games, depth| fit_margins(evaluator, games, depth),
            disagreements: |evaluator, games| {
                Disagreement::widest(evaluator, games.iter().cloned())
            },
            ingest: Ingester::add,
            ingest_dataset: Ingester::add_dataset,
            add_to_book: BookBuilder::add,
            build_book: |builder, engine, report| builder.build(engine, report),
            learn: |file, game, engine| Book::learn(file, game, engine),
            perft,
            score_children: score_children::<F>,
        }
    }
}

/// As the last ply of a search does.
fn score_children<F: FeatureSet>(
    evaluator: &F::Evaluator,
    positions: &mut [F::Game],
    repeats: usize,
) -> u64 {
    let mut scored = 0;
    for game in positions {
        let state = evaluator.state(game);
        let moves: Vec<_> = game.moves().collect();
        for &mv in moves.iter().cycle().take(moves.len() * repeats) {
            let played = game.play(mv);
            black_box(evaluator.score_after(&state, game, &played));
            game.undo(played);
            scored += 1;
        }
    }
    scored
}
