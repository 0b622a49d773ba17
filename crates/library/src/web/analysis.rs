//! Searches for the page: the scores of one position, and where two players differ in a game.

use std::time::Duration;

use kifuforge_game::Recorder;
use kifuforge_report::parts::{Scored, printed};
use kifuforge_search::{Analysis, Certainty, Engine, Judgement, Limits, Line};
use serde::Serialize;
use serde_json::{Value, json};

use super::opponent::Opponent;
use crate::context::Context;
use crate::error::Result;
use crate::games::Kit;

const HINT_TIME: Duration = Duration::from_secs(1);

/// A tab that is left open does not search for ever.
const LONGEST: Duration = Duration::from_secs(300);

/// The most moves of a line that are shown, and the most disagreements.
const LINE_PLIES: usize = 12;
const DISAGREEMENTS: usize = 12;

/// A position in which two players prefer different moves.
#[derive(Serialize)]
pub(super) struct Disagreement {
    /// The moves before it.
    at: usize,
    /// Each player's move.
    names: [String; 2],
    /// What each finds that the other's move loses.
    losses: [f32; 2],
}

/// Searches for a `hint`, or else all moves of `game` while it `tell`s of each depth.
pub(super) fn analyse<K: Kit>(
    player: &Opponent<K>,
    game: &K,
    hint: bool,
    context: &Context,
    tell: &dyn Fn(Value),
) -> Result<Value> {
    let mut limits = player.timed(if hint { HINT_TIME } else { LONGEST });
    limits.lines = (!hint).then(|| game.moves().len());
    let mut report = |analysis: &Analysis<K::Move>| tell(spelt(game, analysis));
    let think = |engine: &mut dyn Engine<K>| {
        // A new engine takes long over its large table, and a first glance needs none.
        let mut glance = limits.clone();
        (glance.depth, glance.selective) = (Some(1), Some(true));
        engine.think(game, &glance, &context.stop, &mut report);
        engine.think(game, &limits, &context.stop, &mut report)
    };
    Ok(spelt(game, &player.with_engine(think)?))
}

fn spelt<K: Kit>(game: &K, analysis: &Analysis<K::Move>) -> Value {
    let exact = analysis.certainty == Certainty::Exact;
    let line = |line: &Line<K::Move>| {
        let moves = &line.moves()[..line.moves().len().min(LINE_PLIES)];
        json!(printed(game, moves))
    };
    let scored = |line: &Line<K::Move>| Scored::new(line.first(), line.score(), exact, K::UNIT);
    json!({
        "depth": analysis.depth,
        "exact": exact,
        "nodes": analysis.nodes,
        "scores": Vec::from_iter(analysis.lines.iter().map(scored)),
        "lines": Vec::from_iter(analysis.lines.iter().map(line)),
    })
}

/// The widest disagreements of two `engines` along `history`, the widest first.
pub(super) fn compare<K: Kit>(
    mut engines: [&mut dyn Engine<K>; 2],
    history: Recorder<K>,
    context: &Context,
) -> Result<Vec<Disagreement>> {
    let (mut games, mut found) = (Vec::new(), Vec::new());
    let end = history.finish(None).replay(|game, turn| {
        games.extend((Some(turn.played()) != K::PASS).then(|| game.clone()));
    });
    games.push(end);
    for (at, game) in games.iter().enumerate() {
        context.progress("comparing", at as u64, games.len() as u64, String::new());
        context.check_cancelled()?;
        found.extend(disagreement(&mut engines, game, at));
    }
    let width = |it: &Disagreement| it.losses[0] + it.losses[1];
    found.retain(|it| width(it) >= K::JUDGING.mistake / 8.0);
    found.sort_by(|a, b| width(b).total_cmp(&width(a)));
    found.truncate(DISAGREEMENTS);
    Ok(found)
}

fn disagreement<K: Kit>(
    engines: &mut [&mut dyn Engine<K>; 2],
    game: &K,
    at: usize,
) -> Option<Disagreement> {
    let limits = Limits::depth(K::JUDGING.quick_depth);
    let mut best = |place: usize| {
        engines[place].new_game(0);
        Some(engines[place].analyse(game, &limits).best()?.first())
    };
    let moves = Some([best(0)?, best(1)?]).filter(|[one, other]| one != other)?;
    let mut loss = |place: usize| {
        let found = Judgement::of(engines[place], game, moves[1 - place], &limits)?;
        Some(K::UNIT.of(found.best.score() - found.played).min(K::JUDGING.decisive))
    };
    Some(Disagreement { at, names: moves.map(|mv| game.printed(mv)), losses: [loss(0)?, loss(1)?] })
}
