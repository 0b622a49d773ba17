//! What the review says of a move.

use kifuforge_game::{Score, Side, Unit};

use super::standard::Standard;
use super::steps::{Played, Step};

/// A loss below this would be shown as 0.0.
const NEGLIGIBLE: f32 = 0.05;

/// The number of moves shown after a better one.
const LINE: usize = 7;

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

pub(super) enum Opinion {
    /// The record does not put the move down to its player.
    NotJudged,
    /// A sentence on a move that is no mistake.
    Remark(String),
    /// A fault and what it does, as in `misses a mate in 3`.
    Fault(Fault, String),
}

/// A move of the game, judged.
pub(super) struct Judged<'a> {
    /// From 1, over both sides' moves and without passes.
    pub(super) number: usize,
    pub(super) side: Side,
    pub(super) played: &'a Played,
    pub(super) opinion: Opinion,
    /// How far it falls short of the best move, in the game's unit.
    pub(super) loss: f32,
}

impl<'a> Judged<'a> {
    /// The move that leads to the step of this `number`, if there is one.
    pub(super) fn before(
        steps: &'a [Step],
        number: usize,
        standard: &Standard,
        unit: Unit,
    ) -> Option<Self> {
        let step = &steps[number.checked_sub(1)?];
        let (side, played) = (step.side(), step.next.as_ref()?);
        let gap = standard.bounded(played.best.score, unit) - standard.bounded(played.score, unit);
        let loss = if played.is_best() || played.led_to_mate { 0.0 } else { gap.max(0.0) };
        let opinion = opinion(played, loss, steps[number].score_for(side), standard, unit);
        Some(Judged { number, side, played, opinion, loss })
    }

    pub(super) fn is_judged(&self) -> bool {
        !matches!(self.opinion, Opinion::NotJudged)
    }

    /// The move with its question marks.
    pub(super) fn marked(&self) -> String {
        format!("{}{}", self.played.mv.text, self.fault().map_or("", Fault::sign))
    }

    /// The moves that would follow the best one.
    pub(super) fn replies(&self) -> String {
        self.played.best.rest.iter().take(LINE).map(|reply| format!(" {reply}")).collect()
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        if let Opinion::Fault(fault, _) = self.opinion { Some(fault) } else { None }
    }
}

/// `after` is the mover's score in the next position.
fn opinion(played: &Played, loss: f32, after: Score, standard: &Standard, unit: Unit) -> Opinion {
    let (best, own, other) = (played.best.score, played.score, &played.best.first.text);
    let misses_mate_in_one = best.plies_to_mate() == Some(1) && own < best && !played.is_best();
    let fault = [(3.0, Fault::Blunder), (1.0, Fault::Mistake)]
        .into_iter()
        .find(|&(times, _)| loss > 0.0 && loss >= times * standard.mistake)
        .map(|(_, fault)| fault)
        .or(misses_mate_in_one.then_some(Fault::Mistake));
    let fall = standard.bounded(best, unit) - standard.bounded(after, unit);
    let gap = unit.of(best - own);
    let loses = || format!("loses {gap:.1} {}", unit.name());

    if played.is_dealt {
        return Opinion::NotJudged;
    }
    if let Some(fault) = fault {
        return Opinion::Fault(fault, turning_point(best, own, after).unwrap_or_else(loses));
    }
    Opinion::Remark(if played.is_forced {
        "The only move.".to_owned()
    } else if is_mated(after) && !is_mated(own) && !is_mated(best) {
        format!("It {}, which the search saw only afterwards.", allows_mate(after))
    } else if played.is_best() && fall > 0.0 && fall >= standard.mistake {
        "The search's own choice, but the score falls after it.".to_owned()
    } else if played.is_best() {
        "The best move.".to_owned()
    } else if own > best && own.is_mate() && !best.is_mate() {
        "It forces mate, which the search saw only afterwards.".to_owned()
    } else if own > best {
        format!("The search prefers {other}, but the score does not fall.")
    } else if own == best || !best.is_conclusive() && gap < NEGLIGIBLE {
        format!("As good as {other}.")
    } else if played.led_to_mate && !own.is_mate() {
        format!(
            "The search prefers {other}, but its own defence to this move was mated in the game."
        )
    } else if let Some(what) = turning_point(best, own, after) {
        format!("It {what}. Better was {other}.")
    } else {
        format!("{other} was {gap:.1} {} better.", unit.name())
    })
}

/// What a move with the score `own` does, where that is no amount below the `best`.
fn turning_point(best: Score, own: Score, after: Score) -> Option<String> {
    let is_lost = |score: Score| score <= -Score::MAX_ESTIMATE;
    Some(match best.plies_to_mate() {
        _ if is_mated(own) && is_mated(best) => "is mated sooner".to_owned(),
        _ if is_mated(own) => allows_mate(after),
        Some(plies @ 1..) if own.is_mate() => format!("misses a quicker mate, in {plies}"),
        Some(plies @ 1..) => format!("misses a mate in {plies}"),
        _ if is_lost(-best) => "misses a forced win".to_owned(),
        _ if is_lost(own) => "allows a forced loss".to_owned(),
        _ => return None,
    })
}

fn is_mated(score: Score) -> bool {
    score.is_mate() && score < Score::ZERO
}

fn allows_mate(after: Score) -> String {
    match after.plies_to_mate() {
        Some(plies @ ..0) => format!("allows a mate in {}", -plies),
        _ => "loses the game".to_owned(),
    }
}
