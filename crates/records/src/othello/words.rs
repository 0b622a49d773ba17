//! Tells the words of a text that are moves from those that only look like it.

use kifuforge_othello::{Move, Square};

/// What may stand between moves without a space.
const GLUE: &[u8] = b"+-.!?_>";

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
    /// Of a broken word, the text from the fault on.
    pub(super) rest: &'a str,
}

impl<'a> Word<'a> {
    pub(super) fn new(text: &'a str) -> Word<'a> {
        let (moves, rest) = leading_moves(text);
        let is_rule = text.len() > 2 && text.bytes().all(|sign| sign == b'-');
        let kind = if rest.is_empty() && !moves.is_empty() && !is_rule {
            Kind::Moves
        } else if !text.contains(char::is_alphabetic) {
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

/// Splits at white space and at the punctuation of lists and quotes.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let separates = |sign: char| sign <= ' ' || ",;|\"'`[]=→".contains(sign);
    text.split(separates).filter(|word| !word.is_empty()).map(Word::new)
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
        } else if b"+-".contains(&first)
            && rest[1..].bytes().all(|sign| b"0123456789.".contains(&sign))
        {
            // A margin that follows the last move without a space.
            rest = "";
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

fn is_mostly_squares(text: &str) -> bool {
    let squares = text.as_bytes().windows(2).filter_map(leading_square).count();
    squares >= 2 && 3 * squares >= text.len()
}
