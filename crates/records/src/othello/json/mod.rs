//! Splits JSON into its games: one object, an array of them, or an object to a line.

mod egaroucid;
mod quest;

use serde_json::Value;

use super::aliases::{Draft, Sink};
use super::strays::Skipped;
use crate::error::Reading;
use crate::text::Text;
use crate::{Cause, Fault, limits};

pub(super) fn recognises(head: &str) -> bool {
    let opens_object = |line: &str| line.trim_start_matches([' ', '\t', '[']).starts_with('{');
    let has_game = ["\"moves\"", "\"board_player\""].iter().any(|key| head.contains(key));
    has_game && head.lines().any(opens_object)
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
    games.into_iter().try_for_each(|game| sink.game(Some(line), game))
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

fn games_in(value: &Value) -> Vec<Result<Draft, Fault>> {
    match value {
        Value::Object(_) if quest::is_game(value) => vec![quest::game(value)],
        Value::Object(_) if egaroucid::is_game(value) => vec![egaroucid::game(value)],
        Value::Object(fields) => fields.values().flat_map(games_in).collect(),
        Value::Array(items) => items.iter().flat_map(games_in).collect(),
        _ => Vec::new(),
    }
}
