//! A game of Othello Quest, or any other object with `moves`.

use std::time::Duration;

use kifuforge_game::{Game, Side, Verdict};
use serde_json::Value;

use crate::Fault;
use crate::othello::aliases::Draft;
use crate::othello::transcript::Transcript;
use crate::othello::{facts, results};
use crate::text::{narrow, number};

pub(super) fn is_game(value: &Value) -> bool {
    !moves_of(value).is_null()
}

fn moves_of(game: &Value) -> &Value {
    game["position"].get("moves").unwrap_or(&game["moves"])
}

pub(super) fn game(game: &Value) -> Result<Draft, Fault> {
    if let Some(size) = game["position"]["size"].as_u64() {
        facts::check_size(&size.to_string())?;
    }
    let mut draft = match game["position"]["startPos"].as_str().filter(|start| !start.is_empty()) {
        Some(start) => dealt_start(start)?,
        None => Draft::new(None),
    };
    match moves_of(game) {
        Value::Array(entries) => entries.iter().try_for_each(|entry| play(&mut draft, entry))?,
        Value::String(moves) => {
            draft = Transcript::find(moves)?.unwrap_or_default().play_on(draft)?
        }
        other => return Err(draft.no_move(&other.to_string())),
    }
    for side in Side::BOTH {
        let player = &game["players"][side.index()];
        draft.set_name(side, player["name"].as_str().unwrap_or_default());
        match &player["oldR"] {
            Value::String(rating) => draft.set_rating(side, rating),
            rating => draft.info.player_mut(side).rating = number(&rating.to_string()),
        }
    }
    draft.set_date(game["created"].as_str().unwrap_or_default());
    let entries = moves_of(game).as_array().into_iter().flatten();
    let status = entries.rev().find_map(|entry| entry["s"].as_str());
    if let Some(status) = status.or(game["finalStatus"].as_str()) {
        let verdict = verdict_of(status, &draft);
        results::note(&mut draft, status, verdict);
    }
    for result in ["result", "winner"].iter().filter_map(|key| game.get(key)) {
        results::set(&mut draft, result.to_string().trim_matches('"'));
    }
    Ok(draft)
}

/// A status such as `LOSE:RESIGN` is that of the side that would place the next disc.
fn verdict_of(status: &str, draft: &Draft) -> Option<Verdict> {
    let side = draft.recorder.game().side();
    let side = if draft.recorder.must_pass() { !side } else { side };
    match status.split(':').next().filter(|_| !draft.is_over())? {
        "WIN" => Some(Verdict::Win(side)),
        "LOSE" => Some(Verdict::Win(!side)),
        "DRAW" => Some(Verdict::DRAW),
        _ => None,
    }
}

/// A board, or moves that nobody chose.
fn dealt_start(text: &str) -> Result<Draft, Fault> {
    let start =
        Transcript::find(text)?.ok_or_else(|| Fault::malformed("its startPos is unreadable"))?;
    Ok(Draft { dealt: (1..=start.moves.len()).collect(), ..start.replay(None)? })
}

/// An entry has a move with its milliseconds, or a status and no move.
fn play(draft: &mut Draft, entry: &Value) -> Result<(), Fault> {
    let written = entry.get("m").unwrap_or(entry);
    let Some(text) = written.as_str() else {
        let is_status = entry.is_object() && entry.get("m").is_none_or(Value::is_null);
        return if is_status { Ok(()) } else { Err(draft.no_move(&written.to_string())) };
    };
    let spelled = if text == "-" { "pass".into() } else { narrow(text) };
    let mv = spelled.trim().parse().map_err(|_| draft.no_move(text))?;
    if let Some(turn) = draft.play(mv)? {
        turn.time = entry["t"].as_u64().map(Duration::from_millis);
    }
    Ok(())
}
