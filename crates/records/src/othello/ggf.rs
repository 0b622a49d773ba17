//! GGF, the format of the Generic Game Server and of the NBoard protocol.
//!
//! ```
//! use kifuforge_records::othello::ggf;
//!
//! let game = ggf::parse("(;GM[Othello]B[f5//1.5]W[d6/-2.00];)")?;
//! assert_eq!(game.turns().len(), 2);
//! assert!(ggf::write(&game).ends_with("*]B[F5//1.5]W[D6];)"));
//! # Ok::<(), kifuforge_records::Fault>(())
//! ```

use std::time::Duration;

use kifuforge_game::{Game, Record, Recorder, Side, Turn, Verdict};
use kifuforge_othello::{Move, Othello};

use super::aliases::Draft;
use super::properties::{self, Property, find};
use super::{facts, results};
use crate::Fault;
use crate::text::{narrow, number};

/// The game that `text` holds, as it stands after its last move, even if that is a pass.
pub fn parse(text: &str) -> Result<Recorder<Othello>, Fault> {
    let game = text.find("(;").ok_or_else(|| Fault::malformed("a GGF game begins with (;"))?;
    Ok(read(&properties::main_line(&text[game..])?)?.recorder)
}

/// A game as it stands, on one line without a line end. Passes are written.
pub fn write(game: &Recorder<Othello>) -> String {
    let facts = "PC[kifuforge]PB[Black]PW[White]RE[?]";
    line(facts, game.start(), game.turns())
}

pub(super) fn read(properties: &[Property]) -> Result<Draft, Fault> {
    check_variant(properties)?;
    let mut draft = Draft::new(find(properties, "BO").map(board).transpose()?);
    for property in properties {
        match (property.mover(), property.key.as_ref()) {
            (Some(side), _) => play(&mut draft, side, property.value)?,
            (_, "RB") => draft.set_rating(Side::Black, property.value),
            (_, "RW") => draft.set_rating(Side::White, property.value),
            _ => properties::read_common(&mut draft, property),
        }
    }
    let komi = find(properties, "KM").and_then(number).unwrap_or(0.0);
    if let Some(text) = find(properties, "RE") {
        results::note(&mut draft, text, result(text, komi).or_else(|| results::phrase(text)));
    }
    Ok(draft)
}

fn check_variant(properties: &[Property]) -> Result<(), Fault> {
    let is_othello = |name: &&str| ["othello", "reversi", ""].contains(&&*name.to_lowercase());
    if let Some(name) = find(properties, "GM").filter(|name| !is_othello(name)) {
        return Err(facts::other_game(name));
    }
    let kind = find(properties, "TY").unwrap_or_default();
    if let Some(size) = kind.split(char::is_alphabetic).find(|size| !size.is_empty()) {
        facts::check_size(size)?;
    }
    if kind.contains(['a', 'A']) { Err(facts::anti_game()) } else { Ok(()) }
}

fn board(text: &str) -> Result<Othello, Fault> {
    let squares = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if squares.len() < text.len() {
        facts::check_size(&text[..text.len() - squares.len()])?;
    }
    Ok(narrow(squares).parse()?)
}

/// A move is followed by an evaluation and a time, if it has them.
fn play(draft: &mut Draft, side: Side, value: &str) -> Result<(), Fault> {
    let value = narrow(value);
    let mut parts = value.split('/').map(str::trim);
    let mv = parts.next().and_then(|mv| mv.parse().ok()).ok_or_else(|| draft.no_move(&value))?;
    if let Some(turn) = draft.play_for(side, mv)? {
        turn.time = parts.nth(1).and_then(time);
    }
    Ok(())
}

/// Seconds, perhaps after minutes and hours.
fn time(text: &str) -> Option<Duration> {
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add)?).ok()
}

/// After a resignation or a loss on time only the sign of the margin means anything.
fn result(text: &str, komi: f32) -> Option<Verdict> {
    let (margin, ending) = text.split_once(':').unwrap_or((text, ""));
    let margin = number(margin)?;
    match ending.trim() {
        "r" | "t" if margin > 0.0 => Some(Verdict::Win(Side::Black)),
        "r" | "t" if margin < 0.0 => Some(Verdict::Win(Side::White)),
        _ => results::margin(margin + komi),
    }
}

pub(super) fn write_record(record: &Record<Othello>) -> String {
    let mut known = String::new();
    properties::write(&mut known, "PC", Some(record.info.event.as_deref().unwrap_or_default()));
    let date = record.info.date.map(|date| date.to_string().replace('-', "."));
    properties::write(&mut known, "DT", date);
    properties::write_common(&mut known, record, ["RB", "RW"]);
    let dealt =
        facts::dealt_list(record).map(|list| format!("{}{list}", properties::DEALT_COMMENT));
    properties::write(&mut known, "CO", dealt);
    let result = match record.verdict() {
        None => "?".to_owned(),
        Some(Verdict::Margin(margin)) => format!("{:+}.000", results::discs(margin)),
        Some(Verdict::Win(Side::Black)) => "+64.000:r".to_owned(),
        Some(Verdict::Win(Side::White)) => "-64.000:r".to_owned(),
    };
    properties::write(&mut known, "RE", Some(result));
    line(&properties::without_inner_brackets(&known), record.start(), record.turns())
}

fn line(known: &str, start: Othello, turns: &[Turn<Move>]) -> String {
    let board = start.to_string().replace('X', "*");
    let mut line = format!("(;GM[Othello]{known}TI[0]TY[8]BO[8 {board}]");
    let keys = if start.side() == Side::Black { ["B", "W"] } else { ["W", "B"] };
    for (turn, key) in turns.iter().zip(keys.iter().cycle()) {
        let square = turn.played().square().map(|square| square.to_string().to_uppercase());
        let time = turn.time.map(|time| format!("//{}", time.as_secs_f64())).unwrap_or_default();
        line += &format!("{key}[{}{time}]", square.as_deref().unwrap_or("PA"));
    }
    line + ";)"
}
