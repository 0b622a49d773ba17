//! The scored moves that OBF puts after a position, as in `G8:+18; H1:+12;`.

use kifuforge_game::{Game, Score};
use kifuforge_othello::{Move, Othello};

use super::aliases::Draft;
use super::leftover::Leftover;
use crate::fault::quoted;
use crate::text::number;
use crate::{Cause, Fault};

/// Edax's score for a move that it has not searched.
const UNSEARCHED: f32 = -127.0;

/// The scored moves, if `text` is a list of them. Its other words go to `leftover`.
pub(super) fn scores(
    text: &str,
    leftover: &mut Leftover,
) -> Result<Option<Vec<(Move, Score)>>, Fault> {
    let text = text.split(['%', '#']).next().unwrap_or_default();
    let text = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
    let words = text.split([';', ' ', '\t']).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.map(|word| word.trim_end_matches(',')).collect();
    let is_list = match text.starts_with(';') {
        true => words.iter().any(|word| entry(word).is_some()),
        false => words.first().and_then(|word| number(entry(word)?.1)).is_some(),
    };
    if !is_list {
        return Ok(None);
    }
    let mut scores = Vec::new();
    for word in words {
        match entry(word) {
            Some((mv, score)) if number(score) != Some(UNSEARCHED) => {
                scores.push((mv.parse()?, exact_score(score)?));
            }
            Some((mv, _)) => leftover.after(mv),
            None => leftover.after(word),
        }
    }
    Ok(Some(scores))
}

/// Notes `scores` as the solutions of the position of `draft`.
pub(super) fn add(scores: &[(Move, Score)], draft: &mut Draft) -> Result<(), Fault> {
    for &(mv, score) in scores {
        match draft.recorder.game().check(mv) {
            Ok(()) => draft.solutions.push((mv, score)),
            // The score of a finished game is listed under a pass.
            Err(_) if mv == Move::PASS && draft.is_over() => {}
            Err(_) if mv == Move::PASS => {
                draft
                    .warnings
                    .push("its score for a pass is left out, as there are moves".to_owned());
            }
            Err(cause) => {
                return Err(Fault::new(
                    Cause::IllegalMove,
                    format!("the scored move {mv} {cause}"),
                ));
            }
        }
    }
    Ok(())
}

/// The two halves of `G8:+18`, even if the move is mistyped.
fn entry(word: &str) -> Option<(&str, &str)> {
    let is_square = |text: &str| matches!(text.as_bytes(), [b'A'..=b'z', b'0'..=b'9']);
    word.split_once(':').filter(|(mv, _)| is_square(mv) || mv.parse::<Move>().is_ok())
}

fn exact_score(text: &str) -> Result<Score, Fault> {
    let discs = number(text).filter(|discs| discs.abs() <= 64.0);
    let wrong = || Fault::malformed(format!("{} is no score from -64 to 64", quoted(text)));
    discs.map(|discs| Othello::UNIT.score(discs)).ok_or_else(wrong)
}
