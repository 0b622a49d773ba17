//! What a line of KIF or KI2 is, by its looks alone.

use kifuforge_game::Info;

use crate::shogi::ending::Word;
use crate::shogi::header::Key;
use crate::shogi::results::{self, Claim};
use crate::shogi::row::{
    OPENING_BRACKETS, Row, begins_like_move, skip_gap, split_mark, split_number,
};

pub(super) enum Shape<'a> {
    Blank,
    /// A bookmark, or a remark about the file.
    Aside,
    Comment,
    Fact(Key),
    /// A line of a diagram, or the heading of the moves.
    Frame,
    /// A move of KIF, after its number.
    Numbered(usize, Row<'a>),
    /// An ending of KIF, after its number.
    Ending(usize, Claim),
    /// Nothing but moves, and perhaps the result.
    List(Row<'a>),
    /// Moves after a label or before a remark. They count if they continue the game.
    Labelled(Row<'a>),
    /// Marked moves among other words.
    Sentence(Row<'a>),
    /// How the game ended, after まで.
    Summary,
    Variation,
    /// The number of a game, as in 第2局.
    Title,
    Text,
}

impl<'a> Shape<'a> {
    /// The shape of a `line` that has been narrowed.
    pub(super) fn of(line: &'a str) -> Shape<'a> {
        let line = line.trim();
        let opens = |word: &str, signs: &str| {
            line.strip_prefix(word)
                .is_some_and(|rest| rest.starts_with(|sign| signs.contains(sign)))
        };
        let number = split_number(line);
        let key = line.split_once(':').filter(|_| number.is_none()).map(|(key, _)| Key::of(key));
        match line.chars().next() {
            None => Shape::Blank,
            Some('#' | '&') => Shape::Aside,
            Some('*') => Shape::Comment,
            Some('|') => Shape::Frame,
            _ if line.starts_with("+-") || line.starts_with("9 8 7") => Shape::Frame,
            _ if opens("手数", "-=ー─") || line.starts_with("手数") && line.contains("指手") => {
                Shape::Frame
            }
            _ if opens("変化", ": 123456789") => Shape::Variation,
            Some('第')
                if line.split(' ').next().is_some_and(|word| word.ends_with('局'))
                    && key.is_none() =>
            {
                Shape::Title
            }
            _ if line.starts_with("まで") => Shape::Summary,
            _ => match key {
                Some(key) if key != Key::Unknown => Shape::Fact(key),
                _ => Row::first_in(line)
                    .and_then(|row| with_moves(row, number.map(|(number, _)| number), key))
                    .or_else(|| number.and_then(|(number, text)| ending(number, text)))
                    .unwrap_or(key.map_or(Shape::Text, Shape::Fact)),
            },
        }
    }

    /// Whether the header is over at such a line.
    pub(super) fn is_play(&self) -> bool {
        use Shape::*;
        matches!(self, Numbered(..) | Ending(..) | List(_) | Labelled(_) | Summary)
    }
}

fn with_moves(row: Row<'_>, number: Option<usize>, key: Option<Key>) -> Option<Shape<'_>> {
    let (tail, is_several) = (skip_gap(row.after), row.moves.len() > 1);
    let opens = skip_gap(row.before).is_empty();
    let closes = tail.is_empty() || tail.starts_with("まで") || Word::called(tail).is_some();
    let stands_apart = !row.after.starts_with(char::is_alphabetic)
        && !tail.starts_with(['が', 'は', 'も', 'で', 'を', 'の', 'に', 'と'])
        && !row.after.starts_with(',');
    let has_all_moves = !tail.starts_with('の') && Row::first_in(tail).is_none();
    Some(match number {
        Some(number) if opens && !is_several && (closes || stands_apart) => {
            Shape::Numbered(number, row)
        }
        _ if opens && (closes || begins_like_move(tail)) => Shape::List(row),
        _ if opens && (stands_apart || is_several && has_all_moves) => Shape::Labelled(row),
        _ if closes && is_several && !row.before.contains(OPENING_BRACKETS) => Shape::Labelled(row),
        _ if row.is_marked_or_long() && (key.is_none() || is_several) => Shape::Sentence(row),
        _ => return None,
    })
}

fn ending<'a>(number: usize, text: &str) -> Option<Shape<'a>> {
    let word = text.split([' ', '\t', '(', '+']).next()?;
    let claim = results::parse(word, &Info::default())
        .or_else(|| Word::called(split_mark(word).1).map(Claim::from));
    Some(Shape::Ending(number, claim?))
}
