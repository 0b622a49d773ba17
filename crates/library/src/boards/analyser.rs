use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kifuforge_game::Evaluator;
use kifuforge_search::{Certainty, Engine, Limits, Line};
use rayon::prelude::*;
use serde::Serialize;

use super::positions::{Positions, Row};
use super::state::GameState;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::measuring::setup::DEFAULT_DEPTH;
use crate::players::{EngineFactory, Player};

/// The positions that a thread scores at a time.
const CHUNK: usize = 4096;

/// Scores and searches positions with one model or built-in player. Make it once: it holds the
/// weights worked out for play. Clones are cheap.
#[derive(Clone)]
pub struct Analyser {
    game: GameName,
    factory: Arc<dyn Any + Send + Sync>,
}

/// What a search has found in one position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysed {
    /// The best lines, the best first. Only a finished game has none.
    pub lines: Vec<AnalysedLine>,
    /// The plies that it looked ahead.
    pub depth: u32,
    /// The positions that it visited.
    pub nodes: u64,
    /// Whether the scores are those of perfect play.
    pub exact: bool,
}

/// A move, and the play that a search expects after it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnalysedLine {
    /// The moves, in the game's notation.
    pub moves: Vec<String>,
    /// The score for the side to move, in the game's unit.
    pub score: f32,
    /// The plies to a mate, which are negative if the side to move is mated.
    pub mate: Option<i32>,
}

impl Analyser {
    /// The analyser of `player`, whose book and limits are not used.
    pub fn new(player: impl Into<Player>, context: &Context) -> Result<Analyser> {
        let player = player.into();
        let game = context.game_from([player.game()]);
        Ok(Analyser { game, factory: with_game!(game, K => Arc::new(player.factory::<K>()?)) })
    }

    /// The model's own score of `state` in points, as [`Scoring`](crate::Scoring) gives it.
    pub fn score(&self, state: &GameState) -> Result<i32> {
        with_game!(self.game, K => Ok(self.scorer::<K>()?(state.typed()?.game())))
    }

    /// The same for each of `positions`, on the threads of `context`.
    pub fn score_all(&self, positions: &Positions, context: &Context) -> Result<Vec<i32>> {
        with_game!(self.game, K => {
            let (rows, scorer) = (positions.rows::<K>()?, self.scorer::<K>()?);
            let score = |(): &mut (), row: &Row<K>| scorer(&row.scored.game());
            in_parallel("scoring", rows, CHUNK, context, &|| (), &score)
        })
    }

    /// Searches `state`, to depth 4 unless the `limits` say otherwise. It knows no earlier search.
    pub fn search(
        &self,
        state: &GameState,
        limits: &Limits,
        context: &Context,
    ) -> Result<Analysed> {
        let analysed = with_game!(self.game, K => {
            let mut engine = self.own::<K>().engine_for(limits, &context.stop);
            analyse(&mut *engine, state.typed::<K>()?.game(), limits)
        });
        context.check_cancelled().map(|()| analysed)
    }

    /// The same for each of `positions`, on the threads of `context`.
    pub fn search_all(
        &self,
        positions: &Positions,
        limits: &Limits,
        context: &Context,
    ) -> Result<Vec<Analysed>> {
        with_game!(self.game, K => {
            let start = || self.own::<K>().engine_for(limits, &context.stop);
            let search = |engine: &mut Box<dyn Engine<K>>, row: &Row<K>| {
                analyse(&mut **engine, &row.scored.game(), limits)
            };
            in_parallel("searching", positions.rows::<K>()?, 1, context, &start, &search)
        })
    }

    fn scorer<K: Kit>(&self) -> Result<impl Fn(&K) -> i32 + Sync> {
        let factory = self.own::<K>();
        let none = || Error::usage(format!("{} is a player without a model", factory.name));
        let (model, evaluator) = factory.model.as_ref().ok_or_else(none)?;
        Ok(|game: &K| model.own_points(evaluator.evaluate(game)))
    }

    fn own<K: Kit>(&self) -> &EngineFactory<K> {
        self.factory.downcast_ref().expect("an analyser is of its own game")
    }
}

fn analyse<K: Kit>(engine: &mut dyn Engine<K>, game: &K, limits: &Limits) -> Analysed {
    engine.new_game(0);
    let analysis =
        engine.analyse(game, &Player::default().limits(limits.clone()).limits_or(DEFAULT_DEPTH));
    let spell = |line: &Line<K::Move>| AnalysedLine {
        moves: line.moves().iter().map(ToString::to_string).collect(),
        score: K::UNIT.of(line.score()),
        mate: line.score().plies_to_mate(),
    };
    let lines = analysis.lines.iter().filter(|_| game.outcome().is_none()).map(spell).collect();
    let exact = analysis.certainty == Certainty::Exact;
    Analysed { lines, depth: analysis.depth, nodes: analysis.nodes, exact }
}

/// The `work` on each of `rows`, a `chunk` at a time. A thread has what `start` gives.
fn in_parallel<R: Sync, S, T: Send>(
    task: &'static str,
    rows: &[R],
    chunk: usize,
    context: &Context,
    start: &(dyn Fn() -> S + Sync),
    work: &(dyn Fn(&mut S, &R) -> T + Sync),
) -> Result<Vec<T>> {
    let done = AtomicU64::new(0);
    let of_chunk = |own: &mut S, chunk: &[R]| {
        let found = Vec::from_iter(chunk.iter().map(|row| work(own, row)));
        let done = done.fetch_add(chunk.len() as u64, Ordering::Relaxed) + chunk.len() as u64;
        context.progress(task, done, rows.len() as u64, String::new());
        context.check_cancelled().map(|()| found)
    };
    let chunks: Vec<_> =
        context.on_threads(|| rows.par_chunks(chunk).map_init(start, of_chunk).collect())?;
    Ok(chunks.into_iter().flatten().collect())
}
