//! Tells the last moves of a game from squares that a remark names after them.

use super::results;
use super::words::{Kind, Word};

/// This many moves in a row are a game even in the middle of a sentence.
pub(super) const CONVINCING: usize = 4;

/// Signs that also stand between moves without meaning anything.
const WEAK_SIGNS: &str = ",.;+-\"'";

/// `words`, which are of `line`, without a short tail that is set apart from the moves before it.
pub(super) fn without_aside<'w, 'a>(
    line: &str,
    words: &'w [Word<'a>],
    precedes_prose: bool,
) -> &'w [Word<'a>] {
    let total: usize = words.iter().map(Word::squares).sum();
    let (mut played, mut end) = (0, 0);
    for (place, word) in words.iter().enumerate().filter(|(_, word)| word.squares() > 0) {
        let is_commented = precedes_prose && played + 1 == total;
        if played >= 3
            && total - played < CONVINCING
            && distance(line, &words[..end], &words[end..place], word, is_commented) >= 2
        {
            return &words[..end];
        }
        (played, end) = (played + word.squares(), place + 1);
    }
    words
}

/// In how many ways `next` is written unlike `game`. One may be chance. A result or a new sign
/// among the words `between` them counts twice.
fn distance(line: &str, game: &[Word], between: &[Word], next: &Word, is_commented: bool) -> usize {
    let Some(last) = game.last() else { return 0 };
    let is_numbered = next.text.starts_with(char::is_numeric)
        || between.iter().any(|word| word.text.ends_with(['.', ')']) && has_digits(word.text));
    if is_numbered || next.kind == Kind::Broken {
        return 0;
    }
    let head = &line[..last.span(line).end];
    let lead = next.text.find(char::is_alphabetic).unwrap_or(0);
    let gap = &line[head.len()..next.span(line).start + lead];
    let is_sign = |word: &&str| !has_digits(word) && *word != "--";
    let mut new_signs =
        gap.split(' ').filter(is_sign).flat_map(str::chars).filter(|&sign| {
            !sign.is_alphanumeric() && !sign.is_whitespace() && !head.contains(sign)
        });
    let has_strong_sign = new_signs.clone().any(|sign| !WEAK_SIGNS.contains(sign));
    let is_upper = |word: &Word| word.text.contains(|letter| matches!(letter, 'A'..='H'));
    let is_new = |part: &str, marks: [&str; 2]| {
        marks.iter().any(|mark| part.contains(mark) && !head.contains(mark))
    };
    let differences = [
        last.squares() > 2 && next.squares() == 1,
        game.iter().all(|word| word.squares() == 0 || is_upper(word) != is_upper(next)),
        is_commented || is_new(next.text, ["?", "!"]),
        is_new(gap, ["  ", "\t"]),
        new_signs.next().is_some() || (game.len() == 1 && has_digits(gap)),
    ];
    let follows_result = between.iter().any(|word| results::figures(word.text).is_some());
    let strong = if has_strong_sign || follows_result { 2 } else { 0 };
    strong + differences.into_iter().filter(|&differs| differs).count()
}

fn has_digits(text: &str) -> bool {
    text.contains(char::is_numeric)
}
