use std::fmt;

use kifuforge_game::Side;

/// What a piece is, whoever owns it. The numbers are part of a drop's code in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Kind {
    Pawn = 1,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    Gold,
    King,
    PromotedPawn,
    PromotedLance,
    PromotedKnight,
    PromotedSilver,
    Horse,
    Dragon,
}

use Kind::*;

impl Kind {
    /// Every kind, in the order of their numbers.
    pub const ALL: [Kind; 14] = [
        Pawn,
        Lance,
        Knight,
        Silver,
        Bishop,
        Rook,
        Gold,
        King,
        PromotedPawn,
        PromotedLance,
        PromotedKnight,
        PromotedSilver,
        Horse,
        Dragon,
    ];

    /// The kinds that can be in hand, in the order in which hands are written.
    pub const IN_HAND: [Kind; 7] = [Rook, Bishop, Gold, Silver, Knight, Lance, Pawn];

    /// What it promotes to, if it can promote.
    #[inline]
    pub const fn promoted(self) -> Option<Kind> {
        if self.index() < Gold.index() { Some(Kind::ALL[self.index() + 8]) } else { None }
    }

    /// What it is when captured.
    #[inline]
    pub const fn unpromoted(self) -> Kind {
        Kind::ALL[self.index() % 8]
    }

    /// How many a set has, promoted or not.
    pub const fn in_a_set(self) -> u8 {
        match self.unpromoted() {
            Pawn => 18,
            Bishop | Rook | King => 2,
            _ => 4,
        }
    }

    /// Its character on a diagram, such as 歩.
    pub const fn kanji(self) -> char {
        ['歩', '香', '桂', '銀', '角', '飛', '金', '玉', 'と', '杏', '圭', '全', '馬', '龍']
            [self.index()]
    }

    /// Its place in [`Kind::ALL`]. The kinds that can be in hand come first.
    pub(crate) const fn index(self) -> usize {
        self as usize - 1
    }

    /// On how many of the furthest ranks it could never move again.
    #[inline]
    pub(crate) const fn dead_ranks(self) -> u8 {
        match self {
            Pawn | Lance => 1,
            Knight => 2,
            _ => 0,
        }
    }

    /// The capital letter of its unpromoted kind in SFEN.
    pub(crate) const fn letter(self) -> char {
        b"PLNSBRGK"[self.index() % 8] as char
    }

    /// The unpromoted kind with this letter, in either case.
    pub(crate) fn of_letter(letter: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }
}

/// Its name in English, such as `promoted pawn`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 8] =
            ["pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king"];
        match self {
            Horse => f.pad("horse"),
            Dragon => f.pad("dragon"),
            _ if *self > King => f.pad(&format!("promoted {}", self.unpromoted())),
            _ => f.pad(NAMES[self.index()]),
        }
    }
}

/// A piece and its owner, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(std::num::NonZeroU8);

impl Piece {
    /// A piece of `side`.
    #[inline]
    pub const fn new(side: Side, kind: Kind) -> Piece {
        Piece::from_code(kind as u8 | (side.index() as u8) << 4).expect("no kind is 0")
    }

    /// Its owner.
    #[inline]
    pub const fn side(self) -> Side {
        Side::BOTH[(self.code() >> 4 & 1) as usize]
    }

    /// What it is.
    #[inline]
    pub const fn kind(self) -> Kind {
        Kind::ALL[(self.code() & 15) as usize - 1]
    }

    /// The kind's number, and 16 more for White.
    pub(crate) const fn code(self) -> u8 {
        self.0.get()
    }

    /// The inverse of [`Piece::code`], with 0 for no piece.
    pub(crate) const fn from_code(code: u8) -> Option<Piece> {
        match std::num::NonZeroU8::new(code) {
            Some(code) => Some(Piece(code)),
            None => None,
        }
    }
}
