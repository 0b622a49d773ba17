//! A position at the beginning of a line, and the scored moves that OBF puts after it.

use kifuforge_game::{Game, Score};
use kifuforge_othello::{Move, Othello};

use super::facts;
use crate::Fault;
use crate::fault::quoted;
use crate::text::number;

/// The position with which `line` begins, if it does, and the rest of the line.
pub(super) fn split(line: &str) -> Result<(Option<Othello>, &str), Fault> {
    let is_square = |sign: char| "XxOo*-._".contains(sign);
    let length = line.find(|sign| !is_square(sign) && sign != ' ' && sign != '\t');
    let drawn = &line[..length.unwrap_or(line.len())];
    let places: Vec<usize> = drawn.match_indices(is_square).map(|(place, _)| place).collect();
    let kinds =
        [['X', 'x', '*'], ['O', 'o', 'o'], ['-', '.', '_']].map(|kind| drawn.contains(kind));
    let is_board = match places.len() {
        0..16 => false,
        16..64 => kinds[0] && kinds[1],
        _ => kinds[1] || drawn.contains(['X', 'x']),
    };
    if !is_board {
        return misspelled(line).map_or(Ok((None, line)), Err);
    }
    let end = match (places.len(), &line.as_bytes()[drawn.len()..]) {
        (64, [b'B' | b'b' | b'W' | b'w'] | [b'B' | b'b' | b'W' | b'w', b' ' | b';', ..]) => {
            drawn.len() + 1
        }
        (67, _) if drawn.trim_end().ends_with("--") => places[64] + 1,
        (symbols @ (17 | 37 | 101), _) => {
            facts::check_size(&symbols.isqrt().to_string())?;
            drawn.len()
        }
        (..65, [next, ..]) if next.is_ascii_graphic() => {
            return Err(misspelled_at(places.len(), char::from(*next)));
        }
        _ => drawn.len(),
    };
    Ok((Some(line[..end].parse()?), &line[end..]))
}

/// The fault of a line that begins with a board in other letters, such as zeros for White.
fn misspelled(line: &str) -> Option<Fault> {
    let word =
        line.split_whitespace().next().filter(|word| word.len() == 64 && word.contains('-'))?;
    let mut signs: Vec<char> = word.chars().collect();
    let place = signs.iter().position(|sign| !"XxOo-".contains(*sign))?;
    let fault = misspelled_at(place, signs[place]);
    signs.sort_unstable();
    signs.dedup();
    (signs.len() == 3).then_some(fault)
}

fn misspelled_at(place: usize, sign: char) -> Fault {
    Fault::malformed(match place {
        64 => format!("{sign:?} stands after the board, where X or O should tell who moves"),
        _ => format!("square {} of the board is {sign:?}, which is none of X, O and -", place + 1),
    })
}

/// Reads `G8:+18; H1:+12;`. What does not begin with a move and a colon is a comment.
pub(super) fn solutions(text: &str) -> Result<Vec<(Move, Score)>, Fault> {
    let entries = text.split(';').take_while(|entry| !entry.trim_start().starts_with(['%', '#']));
    let pairs = entries.filter_map(|entry| entry.split_once(':'));
    let scored = pairs.filter(|(mv, _)| mv.trim().len() == 2 || mv.trim().parse::<Move>().is_ok());
    scored.map(|(mv, score)| Ok((mv.trim().parse()?, exact_score(score)?))).collect()
}

fn exact_score(text: &str) -> Result<Score, Fault> {
    let discs = number(text).filter(|discs| discs.abs() <= 64.0);
    let wrong = || Fault::malformed(format!("{} is no score from -64 to 64", quoted(text)));
    discs.map(|discs| Othello::UNIT.score(discs)).ok_or_else(wrong)
}
