//! The symbols of squares and sides, and a position at the beginning of a line.

use kifuforge_game::Side;
use kifuforge_othello::Othello;

use super::facts;
use crate::Fault;

const SIDE_NAMES: [(&str, Side); 4] =
    [("black", Side::Black), ("white", Side::White), ("黒番", Side::Black), ("白番", Side::White)];

/// The position with which `line` begins, if it does, and the rest of the line.
pub(super) fn split(line: &str) -> Result<(Option<Othello>, &str), Fault> {
    let (symbols, after) = leading_squares(line, usize::MAX);
    if let Some((side, squares, rest)) =
        side_first(line).or_else(|| side_last(line)).or_else(|| side_last(after_label(line)?))
        && has_discs(&line[..line.len() - rest.len()])
    {
        return Ok((Some(position(&squares, side)?), rest));
    }
    let is_board = match symbols.len() {
        0..16 => false,
        16..64 => ['X', 'O', '-'].iter().all(|&symbol| symbols.contains(symbol)),
        _ => has_discs(&line[..line.len() - after.len()]),
    };
    match (symbols.len(), after.trim_start().chars().next()) {
        _ if !is_board => return misspelled(line).map_or(Ok((None, line)), Err),
        (count @ (17 | 37 | 101), _) => facts::check_size(&count.isqrt().to_string())?,
        (count @ ..65, Some(next)) => return Err(misspelled_at(count, next)),
        _ => {}
    }
    Ok((Some(symbols.parse()?), after))
}

/// The position with 64 `squares`, as [`leading_squares`] gives them.
pub(super) fn position(squares: &str, side: Side) -> Result<Othello, Fault> {
    Ok(format!("{squares} {}", ['X', 'O'][side.index()]).parse()?)
}

/// Up to `most` squares with which `text` begins, as `X`, `O` and `-`, and the rest.
pub(super) fn leading_squares(text: &str, most: usize) -> (String, &str) {
    let (mut squares, mut rest) = (String::new(), text);
    while squares.len() < most
        && let Some((square, after)) = leading_square(rest.trim_start_matches(is_spacing))
    {
        squares.push(square);
        rest = after;
    }
    (squares, rest)
}

/// The side whose name or disc begins `text`, and the rest.
pub(super) fn leading_side(text: &str) -> Option<(Side, &str)> {
    let named = SIDE_NAMES.into_iter().find_map(|(name, side)| {
        text.get(..name.len())?.eq_ignore_ascii_case(name).then(|| (side, &text[name.len()..]))
    });
    named.or_else(|| match leading_square(text)? {
        ('X', rest) => Some((Side::Black, rest)),
        ('O', rest) => Some((Side::White, rest)),
        _ => None,
    })
}

/// Whether the first word of `text` is made of squares alone.
pub(super) fn goes_on(text: &str) -> bool {
    let word = text.split(is_spacing).find(|word| !word.is_empty());
    word.is_some_and(|word| word != "--" && leading_squares(word, usize::MAX).1.is_empty())
}

/// The rest of a line that opens with a word such as `setboard` or `Position:`, or with a number.
fn after_label(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once([' ', '\t'])?;
    let is_word = label.starts_with(char::is_alphabetic) && !label.contains(char::is_numeric);
    let is_number = label.starts_with(char::is_numeric) && !label.contains(char::is_alphabetic);
    ((is_word || is_number) && !goes_on(label)).then_some(rest)
}

fn side_first(line: &str) -> Option<(Side, String, &str)> {
    let (side, rest) = leading_side(line)?;
    let board = rest.strip_prefix(' ')?;
    let (squares, rest) = leading_squares(board, 64);
    let is_one_word = !board[..board.len() - rest.len()].contains(' ');
    (squares.len() == 64 && is_one_word && !goes_on(rest)).then_some((side, squares, rest))
}

fn side_last(line: &str) -> Option<(Side, String, &str)> {
    let (squares, rest) = leading_squares(line, 64);
    let (side, rest) =
        leading_side(rest.trim_start_matches([' ', '\t', '('])).filter(|_| squares.len() == 64)?;
    let rest = rest.strip_prefix(" to move").or(rest.strip_prefix(" to play")).unwrap_or(rest);
    (!goes_on(rest)).then_some((side, squares, rest))
}

fn leading_square(text: &str) -> Option<(char, &str)> {
    let mut signs = text.chars();
    let (sign, rest) = (signs.next()?, signs.as_str());
    let is_move = "BbEe".contains(sign) && rest.starts_with(|row| matches!(row, '1'..='8'));
    // An emoji may be followed by a mark that selects its style.
    Some((symbol(sign).filter(|_| !is_move)?, rest.trim_start_matches(['\u{fe0e}', '\u{fe0f}'])))
}

/// Digits are no symbols, as programs disagree on which is which.
fn symbol(sign: char) -> Option<char> {
    match sign.to_ascii_uppercase() {
        'X' | '*' | 'B' | '●' | '⚫' | '×' | '黒' => Some('X'),
        'O' | 'W' | '○' | '◯' | '〇' | '⚪' | '白' => Some('O'),
        '-' | '.' | '_' | '+' | 'E' | '・' | '･' | '·' | 'ー' | '□' | '┼' | '🟩' => {
            Some('-')
        }
        _ => None,
    }
}

fn is_spacing(sign: char) -> bool {
    matches!(sign, ' ' | '\t' | '/' | '|' | '│')
}

/// A row of asterisks is a rule.
fn has_discs(drawn: &str) -> bool {
    drawn.contains(|sign| sign != '*' && matches!(symbol(sign), Some('X' | 'O')))
}

/// The fault of a line that begins with a board in unknown symbols, such as zeros for White.
fn misspelled(line: &str) -> Option<Fault> {
    let word =
        line.split_whitespace().next().filter(|word| word.len() == 64 && word.contains('-'))?;
    let (place, sign) = word.chars().enumerate().find(|&(_, sign)| symbol(sign).is_none())?;
    let kinds = word.char_indices().filter(|&(at, sign)| word.find(sign) == Some(at)).count();
    (kinds == 3).then(|| misspelled_at(place, sign))
}

pub(super) fn misspelled_at(place: usize, sign: char) -> Fault {
    Fault::malformed(match place {
        64 => format!("{sign:?} stands after the board, where X or O should tell who moves"),
        _ => format!("square {} of the board is {sign:?}, which is none of X, O and -", place + 1),
    })
}
