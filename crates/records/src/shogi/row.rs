//! Finds Japanese moves in a line, among numbers, times, punctuation and other words.

use std::time::Duration;

use kifuforge_game::Side;

use super::japanese::Written;
use super::kanji::{NUMERALS, SIDES};

pub(super) const OPENING_BRACKETS: [char; 4] = ['(', '[', '{', '【'];
const CLOSING_BRACKETS: [char; 4] = [')', ']', '}', '】'];

/// A move with what stands around it.
pub(super) struct Token<'a> {
    /// The side that its mark names.
    pub(super) side: Option<Side>,
    pub(super) written: Written<'a>,
    /// The move without its mark, for messages.
    pub(super) text: &'a str,
    pub(super) time: Option<Duration>,
}

/// Moves with nothing between them but punctuation, move numbers and remarks in brackets.
pub(super) struct Row<'a> {
    pub(super) before: &'a str,
    pub(super) moves: Vec<Token<'a>>,
    pub(super) after: &'a str,
}

impl<'a> Row<'a> {
    /// The first row of a `line` that has been narrowed.
    pub(super) fn first_in(line: &'a str) -> Option<Row<'a>> {
        let (at, (first, mut after)) =
            line.char_indices().find_map(|(at, _)| Some((at, numbered_token(&line[at..])?)))?;
        // After a move of KIF, which has its origin or its time, a marked move is in a remark.
        let is_kif = first.side.is_none() && (first.written.from.is_some() || first.time.is_some());
        let mut moves = vec![first];
        while let Some((next, rest)) = numbered_token(skip_gap(after))
            && !(is_kif && next.side.is_some())
        {
            moves.push(next);
            after = rest;
        }
        Some(Row { before: &line[..at], moves, after })
    }

    /// Whether it can be told from a square and a piece that a sentence only mentions.
    pub(super) fn is_marked_or_long(&self) -> bool {
        self.moves[0].side.is_some() || self.moves.len() > 2
    }
}

/// The move number that `text` begins with, and the rest. `76歩` and `24同歩` have none.
pub(super) fn split_number(text: &str) -> Option<(usize, &str)> {
    let text = text.strip_prefix(['(', '[', '第']).unwrap_or(text);
    // Bounded, as it is asked at every place of a line.
    let digits = text.bytes().take(6).take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    let unit = rest.strip_prefix("手目").or(rest.strip_prefix('手')).unwrap_or(rest);
    let after = unit.trim_start_matches([' ', '\t', '.', ',', ':', ')', ']']);
    if after.len() < rest.len() || rest.starts_with(['▲', '△', '☗', '☖']) {
        return Some((number.parse().ok()?, after));
    }
    // Nothing divides the number from the move in 1７六歩(77) and 12同歩(23).
    let file = usize::from(rest.starts_with(NUMERALS));
    let (number, rest) = text.split_at(digits.checked_sub(file)?);
    let is_move = file == 1 || Written::split(rest).is_some_and(|(mv, _)| mv.from.is_some());
    Some((number.parse().ok().filter(|_| is_move)?, rest))
}

/// `text` after any punctuation and remarks in brackets. A bracket with a move in it stays.
pub(super) fn skip_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|sign| " \t,.。・･→⇒->;/!?+\"「」".contains(sign));
        match bracketed(text) {
            Some((inside, rest)) if Row::first_in(inside).is_none() => text = rest,
            _ => return text,
        }
    }
}

/// Whether `text` begins with a square, as a move does.
pub(super) fn begins_like_move(text: &str) -> bool {
    let text = split_mark(text).1;
    let rank = text.strip_prefix(|file: char| file.is_ascii_digit());
    rank.is_some_and(|rank| rank.starts_with(NUMERALS)) || text.starts_with("同 ")
}

/// The side that `text` begins with, if any, and the rest.
pub(super) fn split_mark(text: &str) -> (Option<Side>, &str) {
    let marked = SIDES.iter().find_map(|&(mark, side)| Some((side, text.strip_prefix(mark)?)));
    marked.map_or((None, text), |(side, rest)| (Some(side), rest.trim_start()))
}

fn bracketed(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(OPENING_BRACKETS)?;
    let end =
        rest.find(|sign| OPENING_BRACKETS.contains(&sign) || CLOSING_BRACKETS.contains(&sign))?;
    Some((&rest[..end], rest[end..].strip_prefix(CLOSING_BRACKETS)?))
}

fn numbered_token(text: &str) -> Option<(Token<'_>, &str)> {
    split_number(text).and_then(|(_, rest)| token(rest)).or_else(|| token(text))
}

fn token(text: &str) -> Option<(Token<'_>, &str)> {
    let (side, text) = split_mark(text);
    let (written, rest) = Written::split(text)?;
    let time = bracketed(rest.trim_start()).and_then(|(inside, _)| time(inside));
    Some((Token { side, written, text: &text[..text.len() - rest.len()], time }, rest))
}

/// The time of a move, from ` 1:05/00:12:30`.
fn time(text: &str) -> Option<Duration> {
    let add = |sum: u32, part: &str| sum.checked_mul(60)?.checked_add(part.trim().parse().ok()?);
    let own = text.split('/').next().filter(|own| own.contains(':'))?;
    Some(Duration::from_secs(own.split(':').try_fold(0, add)?.into()))
}
