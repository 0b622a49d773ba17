//! SGF, in which Othello is game 2.

use kifuforge_game::{Game, Record, Side, Verdict};
use kifuforge_othello::{Move, Othello, Square, Squares};

use super::aliases::Draft;
use super::properties::{self, Property, find};
use super::{facts, results};
use crate::Fault;
use crate::fault::quoted;
use crate::text::{narrow, number};

/// Whether a game is in SGF rather than GGF, which names its games and has a board.
pub(super) fn is_sgf(properties: &[Property]) -> bool {
    match find(properties, "GM") {
        Some(game) if game.parse::<u32>().is_ok() => true,
        _ => ["FF", "SZ", "AB"].iter().any(|key| find(properties, key).is_some()),
    }
}

pub(super) fn read(properties: &[Property]) -> Result<Draft, Fault> {
    let is_othello = |game: &&str| ["2", "othello"].contains(&&*game.to_lowercase());
    if let Some(game) = find(properties, "GM").filter(|game| !is_othello(game)) {
        return Err(facts::other_game(&format!("GM[{game}]")));
    }
    find(properties, "SZ").map_or(Ok(()), facts::check_size)?;
    let mut draft = Draft::new(Some(start(properties)?));
    for property in properties {
        match (property.mover(), property.key.as_ref()) {
            (Some(side), _) => {
                let mv = parse_move(property.value).ok_or_else(|| draft.no_move(property.value))?;
                draft.play_for(side, mv)?;
            }
            (_, "AB" | "AW" | "AE") if !draft.recorder.turns().is_empty() => {
                return Err(Fault::malformed("it sets up discs after its first move"));
            }
            // Ranks such as 3d are no ratings.
            (_, "BR") => draft.info.black.rating = number(property.value),
            (_, "WR") => draft.info.white.rating = number(property.value),
            (_, "RE") => results::note(&mut draft, property.value, result(property.value)),
            (_, "GC" | "N") if results::is_mentioned(property.value) => {
                results::note(&mut draft, property.value, None);
            }
            _ => properties::read_common(&mut draft, property),
        }
    }
    Ok(draft)
}

/// Discs are set up on top of the standard four, which a record may or may not list.
fn start(properties: &[Property]) -> Result<Othello, Fault> {
    let [mut black, mut white] = Side::BOTH.map(|side| Othello::start().discs(side));
    for property in properties.iter().take_while(|property| property.mover().is_none()) {
        let covered = || area(property.value);
        (black, white) = match property.key.as_ref() {
            "AB" => (black | covered()?, white & !covered()?),
            "AW" => (black & !covered()?, white | covered()?),
            "AE" => (black & !covered()?, white & !covered()?),
            _ => continue,
        };
    }
    let mut root = properties.iter().map(|property| match property.key.as_ref() {
        "PL" if property.value.trim().starts_with(['W', 'w', '2']) => Some(Side::White),
        "PL" => Some(Side::Black),
        _ => property.mover(),
    });
    Ok(Othello::new(black, white, root.find_map(|side| side).unwrap_or(Side::Black))?)
}

/// The squares of `d4`, or of a rectangle such as `dd:ee`.
fn area(text: &str) -> Result<u64, Fault> {
    if text.trim().is_empty() {
        return Ok(0);
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = parse_square(from)
        .zip(parse_square(to))
        .ok_or_else(|| Fault::malformed(format!("{} is no square to set up", quoted(text))))?;
    let is_inside = |square: &Square| {
        (from.column()..=to.column()).contains(&square.column())
            && (from.row()..=to.row()).contains(&square.row())
    };
    Ok(Squares::of(u64::MAX).filter(is_inside).map(Square::bit).sum())
}

/// `f5`, or `fe` with the row as a letter.
fn parse_square(text: &str) -> Option<Square> {
    let text = narrow(text).trim().to_ascii_lowercase();
    match *text.as_bytes() {
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => {
            Square::at((column - b'a').into(), (row - b'a').into())
        }
        _ => text.parse().ok(),
    }
}

fn parse_move(text: &str) -> Option<Move> {
    match text.trim() {
        "" | "tt" => Some(Move::PASS),
        text => parse_square(text).map(Move::from).or_else(|| text.parse().ok()),
    }
}

/// `B+18`, `W+R`, `0` or `Draw`.
fn result(text: &str) -> Option<Verdict> {
    let text = narrow(text).trim().to_ascii_uppercase();
    let (winner, sign, lead) = match text.split_once('+') {
        Some(("B", lead)) => (Side::Black, 1.0, lead),
        Some(("W", lead)) => (Side::White, -1.0, lead),
        _ if text == "0" => return Some(Verdict::DRAW),
        _ => return results::phrase(&text),
    };
    number(lead).and_then(|lead| results::margin(sign * lead)).or(Some(Verdict::Win(winner)))
}

pub(super) fn write(record: &Record<Othello>) -> String {
    let mut out = "(;FF[4]GM[2]CA[UTF-8]SZ[8]".to_owned();
    properties::write(&mut out, "EV", record.info.event.as_ref());
    properties::write(&mut out, "DT", record.info.date);
    properties::write_common(&mut out, record, ["BR", "WR"]);
    properties::write(&mut out, properties::DEALT, facts::dealt_list(record));
    properties::write(&mut out, "RE", record.verdict().map(spell_result));
    for side in Side::BOTH {
        for (place, square) in Squares::of(record.start().discs(side)).enumerate() {
            let key = if place == 0 { ["AB", "AW"][side.index()] } else { "" };
            properties::write(&mut out, key, Some(square));
        }
    }
    properties::write(&mut out, "PL", Some(initial(record.start().side())));
    let mut comments: Vec<&str> = record.comments_after(0).collect();
    let mut turns = 0;
    record.replay(|game, turn| {
        // Edax and Quarry refuse a pass in any spelling, and need none.
        if let Some(square) = turn.played().square() {
            write_comments(&mut out, &mut comments);
            out += &format!(";{}[{square}]", initial(game.side()));
        }
        turns += 1;
        comments.extend(record.comments_after(turns));
    });
    write_comments(&mut out, &mut comments);
    out + ")"
}

/// A node has one comment at most.
fn write_comments(out: &mut String, comments: &mut Vec<&str>) {
    properties::write(out, "C", (!comments.is_empty()).then(|| comments.join(" ")));
    comments.clear();
}

fn spell_result(verdict: Verdict) -> String {
    match (verdict.winner(), verdict) {
        (None, _) => "0".to_owned(),
        (Some(winner), Verdict::Win(_)) => format!("{}+", initial(winner)),
        (Some(winner), Verdict::Margin(margin)) => {
            format!("{}+{}", initial(winner), results::discs(margin).abs())
        }
    }
}

fn initial(side: Side) -> char {
    ['B', 'W'][side.index()]
}
