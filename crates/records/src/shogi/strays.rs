//! Finds moves of any notation in text that a reader does not use, so that it can warn.

use kifuforge_shogi::Move;

use super::codes;
use super::row::Row;
use crate::text::narrow;

pub(super) fn looks_like_moves(text: &str) -> bool {
    let text = narrow(text);
    let is_move = |word: &str| {
        let word = word.trim_matches(['+', '-', '*']);
        word.parse::<Move>().is_ok()
            || codes::moved(&word.to_ascii_uppercase()).is_some()
            || is_western(word)
    };
    let mut words = text.split(|sign: char| !sign.is_ascii_alphanumeric() && !"+-*".contains(sign));
    words.any(is_move) || Row::first_in(&text).is_some()
}

/// `P-7f`, `Bx22` or `S*5e`.
fn is_western(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [
            b'P' | b'L' | b'N' | b'S' | b'G' | b'B' | b'R' | b'K',
            b'-' | b'x' | b'*',
            b'1'..=b'9',
            b'1'..=b'9' | b'a'..=b'i',
        ]
    )
}
