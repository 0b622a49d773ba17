//! JKF, the JSON Kifu Format: one game, an array of games, or a game to a line.

use std::time::Duration;

use kifuforge_game::Side;
use kifuforge_shogi::{Kind, Move, Piece, Position, Setup, Square};
use serde_json::Value;

use super::ending::{Script, Word};
use super::evaluations::Evaluation;
use super::header::Key;
use super::japanese::Written;
use super::results::Claim;
use super::scoresheet::{Draft, Scoresheet, Source};
use super::section::Sink;
use super::{codes, handicap, header};
use crate::error::Reading;
use crate::text::{Text, narrow};
use crate::{Fault, limits};

/// How a game begins in a file that has one to a line.
const OPENING: &str = "{\"header\"";

pub(super) fn recognises(head: &str) -> bool {
    let opens_object = |line: &str| line.trim_start_matches([' ', '\t', '[']).starts_with('{');
    let has = |key: &str| head.contains(&format!("\"{key}\""));
    head.lines().any(opens_object) && has("moves") && (has("header") || has("piece"))
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let mut warned_line = 0;
    while let Some(sign) = text.next()? {
        let line = text.line_number();
        if sign.is_alphanumeric() && std::mem::replace(&mut warned_line, line) != line {
            sink.warn(Some(line), "skipped: this text is outside any game")?;
        }
        if sign != '{' {
            continue;
        }
        let object = gather(text)?;
        text.mark_end();
        let value = object.and_then(|json| {
            serde_json::from_str(&json)
                .map_err(|cause| Fault::malformed(format!("{cause} of its JSON")))
        });
        sink.game(Some(line), value.and_then(|value| game(&value)))?;
    }
    Ok(())
}

/// The object whose opening brace was just read. One that breaks off ends where the next begins.
fn gather(text: &mut Text) -> Reading<Result<String, Fault>> {
    let (mut json, mut depth, mut in_string, mut is_escaped) = ("{".to_owned(), 1, false, false);
    while depth > 0 {
        let Some(sign) = text.next()? else { return Ok(Err(Fault::cut())) };
        match sign {
            '\n' if text.goes_on_with(OPENING)? => return Ok(Err(Fault::cut())),
            '"' if !is_escaped => in_string = !in_string,
            '{' if !in_string => depth += 1,
            '}' if !in_string => depth -= 1,
            _ => {}
        }
        is_escaped = sign == '\\' && !is_escaped;
        json.extend((json.len() <= limits::GAME_BYTES).then_some(sign));
    }
    Ok(if json.len() > limits::GAME_BYTES { Err(Fault::too_large()) } else { Ok(json) })
}

fn game(game: &Value) -> Result<Draft, Fault> {
    let entries = game["moves"].as_array().ok_or_else(|| Fault::malformed("it has no moves"))?;
    let mut sheet = Scoresheet::new();
    // The names come first, as a result may refer to them.
    let mut facts = Vec::from_iter(game["header"].as_object().into_iter().flatten());
    facts.sort_by_key(|(key, _)| Key::of(key).is_result());
    for (key, value) in facts {
        header::read(&mut sheet, key, &value.as_str().map_or(value.to_string(), str::to_owned));
    }
    sheet.begin(|| start(game))?;
    // A game that was converted from KI2 may give no origins at all.
    let has_origins = entries.iter().any(|entry| entry["move"]["from"].is_object());
    for entry in entries {
        if let Some(mv) = entry.get("move").filter(|mv| !mv.is_null()) {
            sheet.play(side(&mv["color"]), find(&sheet.draft, mv, has_origins))?;
            time(&entry["time"]["now"]).into_iter().for_each(|time| sheet.time(time));
        } else if !entry.is_object() {
            return Err(sheet.draft.no_move(&entry.to_string()));
        }
        if let Some(name) = entry["special"].as_str() {
            sheet.end(Source::LastWord, Word::called(name).map(Claim::from), name);
        }
        for text in entry["comments"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            let evaluation = Evaluation::of_comment(text);
            if !evaluation.is_some_and(|found| sheet.evaluate(found) && found.is_bare()) {
                sheet.draft.comment(text);
            }
            sheet.comment(text);
        }
    }
    sheet.finish(Some(Script::Csa))
}

fn start(game: &Value) -> Result<Position, Fault> {
    let (initial, unreadable) = (&game["initial"], || Fault::malformed("its board is unreadable"));
    let setup = match initial.get("data").filter(|data| !data.is_null()) {
        Some(data) => setup(data).ok_or_else(unreadable)?,
        None => {
            let name = initial["preset"].as_str().or(game["header"]["手合割"].as_str());
            handicap::named(name.unwrap_or_default())?
        }
    };
    Ok(setup.checked()?)
}

fn setup(data: &Value) -> Option<Setup> {
    let mut setup = Setup::EMPTY;
    setup.side = side(&data["color"])?;
    for square in Square::all() {
        let (file, rank) = (usize::from(square.file()), usize::from(square.rank()));
        let cell = data["board"].get(file - 1)?.get(rank - 1)?;
        if !cell["kind"].is_null() {
            setup.put(square, Some(Piece::new(side(&cell["color"])?, kind(&cell["kind"])?)));
        }
    }
    for side in Side::BOTH {
        for kind in Kind::IN_HAND {
            let count = &data["hands"][side.index()][codes::name(kind)];
            setup.give(side, kind, if count.is_null() { 0 } else { number(count)? }).ok()?;
        }
    }
    Some(setup)
}

/// Early versions of the format have `true` for Black.
fn side(color: &Value) -> Option<Side> {
    let index = number(color).or(color.as_bool().map(|is_black| u8::from(!is_black)))?;
    Side::BOTH.get(usize::from(index)).copied()
}

/// A small whole number, also as `7.0` or `"7"`.
fn number(value: &Value) -> Option<u8> {
    value.to_string().trim_matches('"').trim().trim_end_matches(".0").parse().ok()
}

fn kind(name: &Value) -> Option<Kind> {
    codes::kind(&narrow(name.as_str()?).trim().to_ascii_uppercase())
}

fn square(place: &Value) -> Option<Square> {
    Square::new(number(&place["x"])?, number(&place["y"])?)
}

fn find(draft: &Draft, mv: &Value, has_origins: bool) -> Result<Move, Fault> {
    let (to, from) = (square(&mv["to"]), square(&mv["from"]));
    let kind = kind(&mv["piece"]).filter(|_| to.is_some() || mv["same"] == true);
    let kind = kind.ok_or_else(|| draft.no_move(&mv.to_string()))?;
    // A game that was converted from CSA may name the piece as it is afterwards.
    let standing = from.and_then(|from| draft.recorder.game().on(from)).map(|piece| piece.kind());
    let unpromoted = standing.filter(|standing| standing.promoted() == Some(kind));
    let relative = mv["relative"].as_str().unwrap_or_default();
    let ways = [('L', '左'), ('C', '直'), ('R', '右'), ('U', '上'), ('M', '寄'), ('D', '引')];
    let way = ways.into_iter().filter_map(|(code, way)| relative.contains(code).then_some(way));
    let written = Written {
        to,
        kind: unpromoted.unwrap_or(kind),
        way: &String::from_iter(way),
        promotes: mv["promote"] == true || unpromoted.is_some(),
        is_drop: from.is_none() && (has_origins || relative.contains('H')),
        from,
    };
    let place = to.map(|to| format!(" to {to}")).unwrap_or_default();
    written.find(draft, &format!("{}{place}", codes::name(kind)))
}

fn time(time: &Value) -> Option<Duration> {
    let [hours, minutes, seconds] = ["h", "m", "s"].map(|unit| time[unit].as_f64());
    let minutes = 60.0 * hours.unwrap_or(0.0) + minutes.unwrap_or(0.0);
    Duration::try_from_secs_f64(60.0 * minutes + seconds?).ok()
}
