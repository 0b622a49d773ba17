//! Squares as `f5`, and positions as 64 squares from a1 to h8, a space and the side to move.

use std::fmt::{self, Debug, Display, Write};
use std::str::FromStr;

use kifuforge_game::{Game, NotationError, Side};

use crate::{Move, Othello, Square, Squares};

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column() as u8, b'1' + self.row() as u8];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Square, NotationError> {
        let square = match *text.as_bytes() {
            [column, row] => Square::at(
                column.to_ascii_lowercase().wrapping_sub(b'a').into(),
                row.wrapping_sub(b'1').into(),
            ),
            _ => None,
        };
        square.ok_or_else(|| NotationError::new(format!("{text:?} is no square from a1 to h8")))
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(square) => Display::fmt(&square, f),
            None => f.pad("pass"),
        }
    }
}

/// A square, or a pass as `pass`, `pa`, `ps` or `--`, in any letter case.
impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        if ["pass", "pa", "ps", "--"].iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(Move::PASS);
        }
        text.parse::<Square>().map(Move::from)
    }
}

impl Display for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |side| if side == Side::Black { 'X' } else { 'O' };
        for square in Squares::of(u64::MAX) {
            f.write_char(self.disc_on(square).map_or('-', symbol))?;
        }
        write!(f, " {}", symbol(self.side()))
    }
}

/// Black is `X`, `*` or `B`, White is `O` or `W`, and an empty square is `-`, `.` or `_`, in any
/// letter case. White space is skipped.
impl FromStr for Othello {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Othello, NotationError> {
        let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let cells = symbols.map(read_symbol).collect::<Result<Vec<_>, _>>()?;
        if cells.len() != 65 {
            return Err(NotationError::new(format!(
                "a position is 64 squares and the side to move, but this has {} symbols",
                cells.len()
            )));
        }
        let side =
            cells[64].ok_or_else(|| NotationError::new("the side to move must be X or O"))?;
        let discs = |side| {
            let owned = Squares::of(u64::MAX).filter(|square| cells[square.index()] == Some(side));
            owned.map(Square::bit).sum()
        };
        Othello::new(discs(Side::Black), discs(Side::White), side)
    }
}

fn read_symbol(symbol: char) -> Result<Option<Side>, NotationError> {
    match symbol.to_ascii_uppercase() {
        'X' | '*' | 'B' => Ok(Some(Side::Black)),
        'O' | 'W' => Ok(Some(Side::White)),
        '-' | '.' | '_' => Ok(None),
        _ => Err(NotationError::new(format!("{symbol:?} is none of X, O and - on a board"))),
    }
}

macro_rules! debug_as_displayed {
    ($($name:ty),*) => {$(
        impl Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_displayed!(Square, Move, Othello);
