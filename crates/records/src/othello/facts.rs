//! Facts that several formats spell alike: dealt moves, other variants and escapes.

use kifuforge_game::Record;
use kifuforge_othello::{Move, Othello};

use super::aliases::Draft;
use crate::fault::quoted;
use crate::{Cause, Fault};

/// How many moves of an XOT game are dealt.
const XOT_MOVES: usize = 8;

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
pub(super) fn unescaped(text: &str, meaning: fn(char) -> Option<char>) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied().filter(|_| letter == '\\');
        let meant = next.and_then(|next| if next == '\\' { Some(next) } else { meaning(next) });
        if meant.is_some() {
            letters.next();
        }
        plain.push(meant.unwrap_or(letter));
    }
    plain
}
