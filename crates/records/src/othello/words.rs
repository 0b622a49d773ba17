//! Tells the words of a text that are moves from those that only look like it.

use std::ops::Range;

use kifuforge_othello::{Move, Square};

/// What may stand between moves without a space.
const GLUE: &[u8] = b"+-.!?_>/~";

/// What Japanese lists have before a move: its side, or what follows its number.
const JAPANESE_LABELS: [&str; 6] = ["黒", "白", "手", "手目", "手目黒", "手目白"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Squares and passes, perhaps with their numbers and signs.
    Moves,
    /// No letters: a number, a result, a rule.
    Figures,
    /// Clearly meant as several moves, but not all of it is.
    Broken,
    Prose,
}

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) kind: Kind,
    /// Of a broken word, the moves before the fault.
    pub(super) moves: Vec<Move>,
    /// Of a broken word, the text from the fault on. Of moves, a margin that is joined to them.
    pub(super) rest: &'a str,
}

impl<'a> Word<'a> {
    pub(super) fn new(text: &'a str) -> Word<'a> {
        let (moves, rest) = leading_moves(text);
        let is_rule = text.len() > 2 && text.bytes().all(|sign| sign == b'-');
        let kind = if (rest.is_empty() || is_margin(rest)) && !moves.is_empty() && !is_rule {
            Kind::Moves
        } else if !text.contains(char::is_alphabetic) || JAPANESE_LABELS.contains(&text) {
            Kind::Figures
        } else if squares(&moves) >= 2 || is_mostly_squares(text) {
            Kind::Broken
        } else {
            Kind::Prose
        };
        let moves = if matches!(kind, Kind::Moves | Kind::Broken) { moves } else { Vec::new() };
        Word { text, kind, moves, rest }
    }

    pub(super) fn squares(&self) -> usize {
        squares(&self.moves)
    }

    /// Where its moves stand in `line`, from which it was taken.
    pub(super) fn span(&self, line: &str) -> Range<usize> {
        let start = self.text.as_ptr().addr() - line.as_ptr().addr();
        start..start + self.text.len() - self.rest.len()
    }

    /// Whether this is more likely a move gone wrong, such as `i9` or half of `d3`, than prose.
    pub(super) fn is_slip(&self) -> bool {
        let mut letters = self.text.chars();
        match (letters.next(), letters.next()) {
            (Some('a'..='h'), None) => true,
            (Some(..'\u{800}'), Some('0'..='9')) => {
                self.kind == Kind::Prose && letters.count() <= 2
            }
            _ => false,
        }
    }
}

/// Splits at white space, at the punctuation of lists and quotes, and at any mark beyond ASCII.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let separates = |sign: char| match sign {
        ..=' ' | ',' | ';' | '|' | '"' | '\'' | '`' | '[' | ']' | '=' | 'ー' | '〇' => true,
        _ => !sign.is_ascii() && !sign.is_alphabetic() && sign != '½',
    };
    text.split(separates).flat_map(split_scripts).map(Word::new)
}

/// Japanese has no spaces, so a word also ends where the script changes.
fn split_scripts(mut text: &str) -> impl Iterator<Item = &str> {
    let is_wide = |letter: char| letter >= '\u{3000}';
    std::iter::from_fn(move || {
        let first = is_wide(text.chars().next()?);
        let end = text.find(|letter| is_wide(letter) != first).unwrap_or(text.len());
        let word;
        (word, text) = text.split_at(end);
        Some(word)
    })
}

pub(super) fn squares(moves: &[Move]) -> usize {
    moves.iter().filter(|&&mv| mv != Move::PASS).count()
}

fn leading_moves(text: &str) -> (Vec<Move>, &str) {
    let (mut moves, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.bytes().next() {
        if let Some((mv, length)) = leading_move(rest) {
            moves.push(mv);
            rest = &rest[length..];
        } else if let Some(after) = after_move_number(rest) {
            rest = after;
        } else if is_margin(rest) {
            break;
        } else if GLUE.contains(&first) {
            rest = &rest[1..];
        } else {
            break;
        }
    }
    (moves, rest)
}

fn leading_move(text: &str) -> Option<(Move, usize)> {
    let is_pass =
        |pass: &&str| text.get(..pass.len()).is_some_and(|it| it.eq_ignore_ascii_case(pass));
    match leading_square(text.as_bytes()) {
        Some(square) => Some((square.into(), 2)),
        None => ["passes", "passe", "pass", "pa", "ps", "--", "skip", "パス"]
            .into_iter()
            .find(is_pass)
            .map(|pass| (Move::PASS, pass.len())),
    }
}

fn leading_square(text: &[u8]) -> Option<Square> {
    let [column, row] = text.first_chunk()?;
    let column = column.to_ascii_lowercase().wrapping_sub(b'a');
    Square::at(column.into(), row.wrapping_sub(b'1').into())
}

fn after_move_number(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    after.strip_prefix(['.', ')']).filter(|_| after.len() < text.len())
}

fn is_margin(text: &str) -> bool {
    let is_number = |text: &str| text.bytes().all(|sign| b"0123456789.".contains(&sign));
    text.strip_prefix(['+', '-']).is_some_and(is_number)
}

fn is_mostly_squares(text: &str) -> bool {
    let squares = text.as_bytes().windows(2).filter_map(leading_square).count();
    squares >= 2 && 3 * squares >= text.len()
}
