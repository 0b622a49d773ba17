//! Corrects each position's search by those of its neighbours.
//!
//! A search has a horizon, and a selective one overlooks sacrifices. Alone it may condemn a move
//! that the very next search shows to be sound.

use kifuforge_game::{Score, Side};

use super::steps::{Step, Variation};

/// `alternative` searches a step for the best move other than the one played.
pub(super) fn apply(steps: &mut [Step], alternative: &dyn Fn(usize) -> Option<Variation>) {
    carry_mates_forward(steps);
    // The side that mates in the game, while the other defends as well as the search would.
    let mut winner = None;
    for number in (1..steps.len()).rev() {
        let [step, after, ..] = &mut steps[number - 1..] else { continue };
        let side = step.side();
        let backed_up = further_off(after.score_for(side), 1);
        if backed_up.is_mate() {
            winner = Some(if backed_up > Score::ZERO { side } else { !side });
        }
        revise(step, backed_up, &|| alternative(number - 1));
        winner = winner.filter(|&winner| defends_best(step, winner));
        if let Some(played) = &mut step.next {
            played.led_to_mate = winner == Some(side);
        }
    }
}

fn defends_best(step: &Step, winner: Side) -> bool {
    step.side() == winner || step.next.as_ref().is_some_and(|mv| mv.score >= mv.best.score)
}

/// After a move that was seen to mate, no defence is better than that mate.
fn carry_mates_forward(steps: &mut [Step]) {
    for number in 1..steps.len() {
        let [step, after, ..] = &mut steps[number - 1..] else { continue };
        let Some(mate) = step.next.as_ref().map(|mv| mv.score).filter(|&s| is_win(s)) else {
            continue;
        };
        if after.side() != step.side() && !after.score.is_mate() {
            after.score = further_off(-mate, -1);
            if let Some(played) = &mut after.next {
                (played.score, played.best.score) = (played.score.min(after.score), after.score);
            }
        }
    }
}

/// Revises `step` by the score of its move that is `backed_up` from the next one.
fn revise(step: &mut Step, backed_up: Score, alternative: &dyn Fn() -> Option<Variation>) {
    let Some(played) = &mut step.next else { return };
    // The search would have walked into the same mate, so its score is that of a refuted move.
    if is_win(-backed_up) && played.is_best() && !step.score.is_mate() {
        match alternative().filter(|other| other.score > backed_up) {
            None => played.best.score = backed_up,
            Some(other) if is_win(-other.score) => played.best = other,
            Some(other) => played.best.score = played.best.score.min(other.score),
        }
        step.score = played.best.score;
    }
    // Two mates can be compared. Otherwise the deeper search counts only in the move's favour,
    // since the best move was not searched as deep.
    let are_mates = backed_up.is_mate() && played.best.score.is_mate();
    played.score = if are_mates { backed_up } else { played.score.max(backed_up) };
    if is_win(backed_up) {
        step.score = step.score.max(backed_up);
    }
}

fn is_win(score: Score) -> bool {
    score.is_mate() && score > Score::ZERO
}

/// `score`, with its mate this many `plies` further off.
fn further_off(score: Score, plies: i32) -> Score {
    score - Score::new(if score.is_mate() { plies * score.points().signum() } else { 0 })
}
