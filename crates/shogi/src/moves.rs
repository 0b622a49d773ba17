use std::fmt;
use std::str::FromStr;

use kifuforge_game::NotationError;

use crate::{Kind, Piece, Square};

const DROP: u16 = 1 << 14;
const PROMOTION: u16 = 1 << 15;

/// A move, written as in USI: `7g7f`, `8h2b+` or `P*5e`.
///
/// Its code has the target square in the low seven bits, then the origin or the dropped kind in
/// seven more, then a bit for a drop and a bit for a promotion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u16);

impl Move {
    /// A move on the board, unless the squares are the same.
    pub fn step(from: Square, to: Square, promotes: bool) -> Option<Move> {
        (from != to).then_some(Move::of_step(from, to, promotes))
    }

    #[inline(always)]
    pub(crate) fn of_step(from: Square, to: Square, promotes: bool) -> Move {
        Move(u16::from(to.0) | u16::from(from.0) << 7 | if promotes { PROMOTION } else { 0 })
    }

    /// A drop, if that kind can be in hand.
    pub fn drop(kind: Kind, to: Square) -> Option<Move> {
        (kind < Kind::King).then_some(Move::of_drop(kind, to))
    }

    #[inline(always)]
    pub(crate) fn of_drop(kind: Kind, to: Square) -> Move {
        Move(u16::from(to.0) | (kind as u16) << 7 | DROP)
    }

    /// What `piece` is after it has legally made this move.
    #[inline(always)]
    pub(crate) fn landed(self, piece: Piece) -> Piece {
        // The number of a promoted kind is 8 more.
        Piece::from_code(piece.code() | u8::from(self.promotes()) << 3).unwrap_or(piece)
    }

    /// Where the piece lands.
    #[inline]
    pub const fn to(self) -> Square {
        Square((self.0 & 127) as u8)
    }

    /// Where the piece stood, unless it is dropped.
    #[inline]
    pub const fn from(self) -> Option<Square> {
        if self.0 & DROP == 0 { Some(Square(self.origin())) } else { None }
    }

    /// What is dropped, if this is a drop.
    #[inline]
    pub const fn dropped(self) -> Option<Kind> {
        if self.0 & DROP == 0 { None } else { Some(Kind::ALL[self.origin() as usize - 1]) }
    }

    /// Whether the piece promotes.
    pub const fn promotes(self) -> bool {
        self.0 & PROMOTION != 0
    }

    const fn origin(self) -> u8 {
        (self.0 >> 7 & 127) as u8
    }

    /// The move with left and right swapped.
    pub(crate) fn mirrored(self) -> Move {
        let origin = self.from().map_or(self.origin(), |from| from.mirrored().0);
        Move(
            self.0 & (DROP | PROMOTION)
                | u16::from(origin) << 7
                | u16::from(self.to().mirrored().0),
        )
    }
}

impl From<Move> for u16 {
    fn from(mv: Move) -> u16 {
        mv.0
    }
}

impl TryFrom<u16> for Move {
    type Error = NotationError;

    #[inline]
    fn try_from(code: u16) -> Result<Move, NotationError> {
        let mv = Move(code);
        let has_origin = match mv.from() {
            Some(from) => from.index() < Square::COUNT && from != mv.to(),
            None => (1..Kind::King as u8).contains(&mv.origin()) && !mv.promotes(),
        };
        if has_origin && mv.to().index() < Square::COUNT {
            return Ok(mv);
        }
        Err(NotationError::new("the code is that of no move"))
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        let square = |file: u8, rank: u8| {
            Square::new(file.wrapping_sub(b'0'), rank.to_ascii_lowercase().wrapping_sub(b'a' - 1))
        };
        let parse = || match *text.as_bytes() {
            [letter, b'*', file, rank] => {
                Move::drop(Kind::of_letter(letter.into())?, square(file, rank)?)
            }
            [a, b, c, d] => Move::step(square(a, b)?, square(c, d)?, false),
            [a, b, c, d, b'+'] => Move::step(square(a, b)?, square(c, d)?, true),
            _ => None,
        };
        parse().ok_or_else(|| NotationError::new("a move is written like 7g7f, 8h2b+ or P*5e"))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match self.dropped() {
            Some(kind) => format!("{}*", kind.letter()),
            None => Square(self.origin()).to_string(),
        };
        f.pad(&format!("{origin}{}{}", self.to(), if self.promotes() { "+" } else { "" }))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
