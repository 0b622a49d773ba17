//! Facts that several formats spell alike: results, dealt moves and other variants.

use kifuforge_game::{Game, Record, Score, Side, Verdict};
use kifuforge_othello::{Move, Othello};

use super::Draft;
use crate::fault::quoted;
use crate::text::{known, narrow, number};
use crate::{Cause, Fault};

/// An XOT game begins with so many dealt moves.
pub(super) const XOT_MOVES: usize = 8;

/// The verdict of Black's margin in discs, if a game can have it.
pub(super) fn margin(discs: f32) -> Option<Verdict> {
    (discs.abs() <= 64.0).then(|| Verdict::Margin(Othello::UNIT.score(discs.round())))
}

/// A result with Black first: `1-0`, `1/2-1/2`, or discs such as `34-30`.
pub(super) fn result(text: &str) -> Option<Verdict> {
    let text = narrow(text);
    let (black, white) = text.split_once(['-', ':'])?;
    match (black.trim(), white.trim()) {
        ("1", "0") => Some(Verdict::Win(Side::Black)),
        ("0", "1") => Some(Verdict::Win(Side::White)),
        ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Some(Verdict::DRAW),
        (black, white) => {
            let (black, white) = (black.parse::<u8>().ok()?, white.parse::<u8>().ok()?);
            let lead = f32::from(black) - f32::from(white);
            margin(lead).filter(|_| (4..=64).contains(&black.saturating_add(white)))
        }
    }
}

/// A result that names the winner: `B+4`, `W+R`, `Black`, `White wins` or `draw`.
pub(super) fn named_result(text: &str) -> Option<Verdict> {
    let text = narrow(text).to_lowercase();
    let (name, rest) = text.split_once(['+', ' ']).unwrap_or((&text, ""));
    let winner = match name {
        "b" | "black" => Side::Black,
        "w" | "white" => Side::White,
        "draw" => return Some(Verdict::DRAW),
        _ => return None,
    };
    match rest.trim() {
        "" | "wins" | "won" | "win" | "r" | "resign" | "t" | "time" => Some(Verdict::Win(winner)),
        lead => margin(number(lead)? * if winner == Side::Black { 1.0 } else { -1.0 }),
    }
}

/// Notes a result in any spelling that tells who won.
pub(super) fn set_result(draft: &mut Draft, text: &str) {
    match result(text).or_else(|| named_result(text)) {
        Some(verdict) => draft.stated = Some(verdict),
        None => draft.unread_result = known(text).filter(|&text| text != "*").map(quoted),
    }
}

/// A margin in whole discs.
pub(super) fn discs(margin: Score) -> i32 {
    (Othello::UNIT.of(margin).round() as i32).clamp(-64, 64)
}

/// Marks the dealt moves if `name`, of an event or a variant, has the word XOT.
pub(super) fn mark_xot(draft: &mut Draft, name: &str) {
    let mut words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    if words.any(|word| word.eq_ignore_ascii_case("xot")) && draft.has_standard_start() {
        draft.dealt = (1..=XOT_MOVES).collect();
    }
}

pub(super) fn set_event(draft: &mut Draft, name: &str) {
    draft.set_event(name);
    mark_xot(draft, name);
}

/// Marks the moves whose numbers `list` has, as [`dealt_list`] writes it.
pub(super) fn mark_dealt(draft: &mut Draft, list: &str) {
    draft.dealt = list.split_whitespace().filter_map(|number| number.parse().ok()).collect();
}

/// The numbers of the dealt moves, if there are any.
pub(super) fn dealt_list(record: &Record<Othello>) -> Option<String> {
    let moves = record.turns().iter().filter(|turn| turn.played() != Move::PASS);
    let dealt = (1..).zip(moves).filter(|(_, turn)| turn.dealt);
    let numbers: Vec<String> = dealt.map(|(number, _): (usize, _)| number.to_string()).collect();
    (!numbers.is_empty()).then(|| numbers.join(" "))
}

/// Refuses a board that is not 8 squares wide.
pub(super) fn check_size(size: &str) -> Result<(), Fault> {
    if size.split([':', 'x']).all(|side| side.trim() == "8") {
        return Ok(());
    }
    Err(Fault::new(Cause::OtherVariant, format!("its board size is {}, not 8", quoted(size))))
}

pub(super) fn anti_game() -> Fault {
    Fault::new(Cause::OtherVariant, "it is an anti game, in which the fewest discs win")
}

pub(super) fn other_game(name: &str) -> Fault {
    Fault::new(Cause::OtherVariant, format!("its game is {}, not Othello", quoted(name)))
}

/// `text` on one line, with a backslash before each backslash and each of `special`.
pub(super) fn escaped(text: &str, special: &[char]) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if letter == '\\' || special.contains(&letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}

/// Undoes [`escaped`]. Any other backslash is part of the text.
pub(super) fn unescaped(text: &str, special: &[char]) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let is_escaped = |next: &char| letter == '\\' && (*next == '\\' || special.contains(next));
        plain.push(letters.next_if(is_escaped).unwrap_or(letter));
    }
    plain
}
