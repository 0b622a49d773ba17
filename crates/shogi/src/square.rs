use std::fmt;

use kifuforge_game::Side;

/// One of the 81 squares. Files count from Black's right, and ranks from White's side.
///
/// ```
/// let square = kifuforge_shogi::Square::new(7, 6).unwrap();
/// assert_eq!(square.to_string(), "7f");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    pub(crate) const COUNT: usize = 81;

    /// The square on this file and rank, if both are from 1 to 9.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        match (file, rank) {
            (1..=9, 1..=9) => Some(Square((file - 1) * 9 + rank - 1)),
            _ => None,
        }
    }

    /// All squares, from 1a down each file to 9i.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..Square::COUNT as u8).map(Square)
    }

    /// All squares as they are drawn: rank by rank from the top, each from file 9.
    pub fn as_drawn() -> impl Iterator<Item = Square> {
        (0..9).flat_map(|rank| (0..9).rev().map(move |file| Square(file * 9 + rank)))
    }

    /// The file, from 1 to 9.
    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The rank, from 1 to 9.
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The rank as `side` sees it: 1 is the furthest, and up to 3 its pieces may promote.
    pub const fn rank_for(self, side: Side) -> u8 {
        match side {
            Side::Black => self.rank(),
            Side::White => 10 - self.rank(),
        }
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square with left and right swapped.
    pub(crate) const fn mirrored(self) -> Square {
        Square((9 - self.file()) * 9 + self.0 % 9)
    }

    /// The square with the board turned round.
    pub(crate) const fn turned(self) -> Square {
        Square(80 - self.0)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), char::from(b'a' + self.rank() - 1))
    }
}
