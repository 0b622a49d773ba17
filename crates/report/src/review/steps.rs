//! A game as the positions between its moves, each with what a search makes of it.

use kifuforge_game::{Game, Record, Score, Side};
use kifuforge_search::{Certainty, Engine, Judgement, Line};
use rayon::prelude::*;

use super::Standard;

/// A position in which a side has a move that is no pass, or the game's last one.
pub(super) struct Step<G: Game> {
    pub(super) game: G,
    /// The move that led here.
    pub(super) last: Option<Judged<G::Move>>,
    /// Whether the other side had to pass after it.
    pub(super) follows_pass: bool,
    /// For Black.
    pub(super) score: Score,
    pub(super) is_exact: bool,
    pub(super) comments: Vec<String>,
}

pub(super) struct Judged<M> {
    pub(super) mv: M,
    pub(super) side: Side,
    pub(super) best: Line<M>,
    /// How much worse it is than the best, in the game's unit.
    pub(super) loss: f32,
    pub(super) fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Mistake,
    Blunder,
}

impl Fault {
    pub(super) fn name(self) -> &'static str {
        if self == Fault::Mistake { "mistake" } else { "blunder" }
    }

    pub(super) fn sign(self) -> &'static str {
        if self == Fault::Mistake { "?" } else { "??" }
    }
}

/// A position before it is searched.
struct Stop<G: Game> {
    game: G,
    /// The turns before it, passes included.
    turns: usize,
    /// The move that was played in it, and whether the player chose it.
    next: Option<(G::Move, bool)>,
}

pub(super) fn of<G: Game>(
    record: &Record<G>,
    standard: &Standard,
    engine: &(dyn Fn() -> Box<dyn Engine<G>> + Sync),
    on_move: &(dyn Fn() + Sync),
) -> Vec<Step<G>> {
    let stops = stops_of(record);
    let judge = |engine: &mut Box<dyn Engine<G>>, Stop { game, next, .. }: &Stop<G>| {
        // After the last move of an unfinished game any move will do, to get the score.
        let mv = next.map(|(mv, _)| mv).or_else(|| game.moves().next());
        let mv = mv.filter(|_| game.outcome().is_none() || next.is_some());
        let judgement = mv.and_then(|mv| Judgement::of(&mut **engine, game, mv, &standard.limits));
        on_move();
        judgement
    };
    let judgements: Vec<_> = stops.par_iter().map_init(engine, judge).collect();

    let step = |(number, (stop, own)): (usize, (&Stop<G>, &Option<Judgement<_>>))| {
        let before = number.checked_sub(1).map(|before| (&stops[before], &judgements[before]));
        let turns = before.map_or(0, |(stop, _)| stop.turns + 1)..=stop.turns;
        let comments = turns.clone().flat_map(|turns| record.comments_after(turns));
        let score = own.as_ref().map(|own| own.best.score()).or(stop.game.outcome());
        Step {
            game: stop.game.clone(),
            last: before.and_then(|(stop, judgement)| judged(stop, judgement.as_ref()?, standard)),
            follows_pass: turns.start() < turns.end(),
            score: score.unwrap_or_default().for_side(stop.game.side()),
            is_exact: own.as_ref().is_none_or(|own| own.certainty == Certainty::Exact),
            comments: comments.map(str::to_owned).collect(),
        }
    };
    stops.iter().zip(&judgements).enumerate().map(step).collect()
}

fn stops_of<G: Game>(record: &Record<G>) -> Vec<Stop<G>> {
    let (mut stops, mut turns) = (Vec::new(), 0);
    let game = record.replay(|game, turn| {
        if Some(turn.played()) != G::PASS {
            stops.push(Stop {
                game: game.clone(),
                turns,
                next: Some((turn.played(), !turn.dealt)),
            });
        }
        turns += 1;
    });
    stops.push(Stop { game, turns, next: None });
    stops
}

fn judged<G: Game>(
    stop: &Stop<G>,
    judgement: &Judgement<G::Move>,
    standard: &Standard,
) -> Option<Judged<G::Move>> {
    let (mv, was_chosen) = stop.next?;
    let loss =
        standard.bounded::<G>(judgement.best.score()) - standard.bounded::<G>(judgement.played);
    let fault = [(3.0, Fault::Blunder), (1.0, Fault::Mistake)]
        .into_iter()
        .find(|&(times, _)| was_chosen && loss > 0.0 && loss >= times * standard.mistake)
        .map(|(_, fault)| fault);
    Some(Judged { mv, side: stop.game.side(), best: judgement.best.clone(), loss, fault })
}
