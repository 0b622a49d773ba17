//! Scores and moves as people read and type them.

use kifuforge_game::{Diagram, Game, Recorder, Score, Verdict};

use crate::error::{Error, Result};

/// A score in the game's unit, with its sign.
pub(super) fn score_text<G: Game>(score: Score) -> String {
    match score.plies_to_mate() {
        Some(plies) => format!("mate {plies:+}"),
        None => format!("{:+.2}", G::UNIT.of(score)),
    }
}

pub(super) fn moves_text<G: Game>(moves: impl Iterator<Item = G::Move>) -> String {
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// How `game` has ended, in a sentence.
pub(crate) fn verdict_text<G: Diagram>(verdict: Verdict, game: &G) -> String {
    let how = game.how_it_ended().map(|how| format!(" {how}")).unwrap_or_default();
    match (verdict.winner(), verdict) {
        (None, _) if game.outcome().is_none() => {
            format!("The game is drawn after {} moves.", game.ply())
        }
        (None, _) => format!("The game is drawn{how}."),
        // Only where squares are counted does a margin say more than who won.
        (Some(winner), Verdict::Margin(margin)) if how.is_empty() && game.empties().is_some() => {
            format!("{winner} wins by {} {}.", G::UNIT.of(margin).abs(), G::UNIT.name())
        }
        (Some(winner), _) => format!("{winner} wins{how}."),
    }
}

/// The game that begins at `position`, or at the standard start, and goes on with `moves`.
pub(crate) fn set_up<G: Game>(position: Option<&str>, moves: &str) -> Result<Recorder<G>> {
    let start = position.map(str::parse).transpose();
    let start = start.map_err(|cause| Error::from(cause).at("the position"))?;
    let mut history = start.map_or_else(Recorder::default, Recorder::new);
    for mut word in moves.split_whitespace() {
        while !word.is_empty() {
            // Moves may be run together, so the longest beginning that is one comes off.
            let splits = (1..=word.len().min(8)).rev().filter_map(|end| word.split_at_checked(end));
            let mut parsed = splits.filter_map(|(mv, rest)| Some((mv.parse().ok()?, rest)));
            let (mv, rest) =
                parsed.next().ok_or_else(|| Error::new(format!("{word:?} begins with no move")))?;
            history.play(mv)?;
            word = rest;
        }
    }
    Ok(history)
}
