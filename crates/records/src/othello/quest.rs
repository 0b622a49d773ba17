//! The JSON of Othello Quest: one game, an array of games, or a game to a line.

use std::time::Duration;

use kifuforge_game::Side;
use serde_json::Value;

use super::strays::Skipped;
use super::transcript::Transcript;
use super::{Draft, Sink, facts};
use crate::error::Reading;
use crate::text::{Text, narrow, number};
use crate::{Cause, Fault, limits};

pub(super) fn recognises(head: &str) -> bool {
    let opens_object = |line: &str| line.trim_start_matches([' ', '\t', '[']).starts_with('{');
    head.lines().any(opens_object) && head.contains("\"moves\"")
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let mut skipped = Skipped::default();
    while let Some(sign) = text.next()? {
        let line = text.line_number();
        if sign != '{' {
            skipped.push(sign, line, sink)?;
            continue;
        }
        skipped.finish(line, sink)?;
        let (object, fault) = gather(text)?;
        text.mark_end();
        match fault.map_or_else(|| serde_json::from_str(&object).map_err(Fault::malformed), Err) {
            Ok(value) => hand_over(&value, line, sink)?,
            Err(fault) => {
                sink.game(Some(line), Err(fault))?;
                salvage(&object, line, sink)?;
            }
        }
    }
    skipped.finish(text.line_number(), sink)
}

fn hand_over(value: &Value, line: usize, sink: &mut Sink) -> Reading {
    let games = games_in(value);
    if games.is_empty() {
        return sink.warn(Some(line), "skipped: this object holds no game");
    }
    games.iter().try_for_each(|found| sink.game(Some(line), game(found)))
}

/// A lost quote or brace makes an object swallow those after it. They begin with the same key.
fn salvage(broken: &str, line: usize, sink: &mut Sink) -> Reading {
    let Some(opening) = broken.find(':').map(|colon| &broken[..=colon]) else { return Ok(()) };
    let starts: Vec<usize> = broken.match_indices(opening).map(|(at, _)| at).collect();
    for (place, &start) in starts.iter().enumerate().skip(1) {
        let object = &broken[start..starts.get(place + 1).copied().unwrap_or(broken.len())];
        match serde_json::Deserializer::from_str(object).into_iter::<Value>().next() {
            Some(Ok(value)) => hand_over(&value, line, sink)?,
            Some(Err(cause)) => sink.game(Some(line), Err(Fault::malformed(cause)))?,
            None => {}
        }
    }
    Ok(())
}

/// The object whose opening brace was just read. One that breaks off ends with its line, so
/// that the game on the next line is spared.
fn gather(text: &mut Text) -> Reading<(String, Option<Fault>)> {
    let (mut object, mut fault) = ("{".to_owned(), None);
    let (mut depth, mut in_string, mut is_escaped) = (1, false, false);
    let line = text.line_number();
    while depth > 0 {
        let Some(sign) = text.next()? else { return Ok((object, fault.or(Some(Fault::cut())))) };
        let is_one_line = text.line_number() == line + 1;
        match sign {
            '\n' if in_string || (is_one_line && text.goes_on_with("{\"")?) => {
                return Ok((object, fault.or(Some(Fault::new(Cause::Cut, "it breaks off")))));
            }
            '"' if !is_escaped => in_string = !in_string,
            '{' | '[' if !in_string => depth += 1,
            '}' | ']' if !in_string => depth -= 1,
            _ => {}
        }
        is_escaped = sign == '\\' && !is_escaped;
        if depth > limits::JSON_DEPTH {
            fault.get_or_insert_with(|| Fault::too_deep("objects and arrays", limits::JSON_DEPTH));
        } else if object.len() >= limits::GAME_BYTES {
            fault.get_or_insert_with(Fault::too_large);
        } else {
            object.push(sign);
        }
    }
    Ok((object, fault))
}

fn games_in(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(_) if !moves_of(value).is_null() => vec![value],
        Value::Object(fields) => fields.values().flat_map(games_in).collect(),
        Value::Array(items) => items.iter().flat_map(games_in).collect(),
        _ => Vec::new(),
    }
}

fn moves_of(game: &Value) -> &Value {
    game["position"].get("moves").unwrap_or(&game["moves"])
}

fn game(game: &Value) -> Result<Draft, Fault> {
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
    Ok(draft)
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
