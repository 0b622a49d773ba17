/// One of the 64 squares, numbered from a1 along the rows to h8.
///
/// ```
/// use kifuforge_othello::Square;
/// let f5: Square = "f5".parse()?;
/// assert_eq!((f5.column(), f5.row(), f5.index()), (5, 4, 37));
/// # Ok::<(), kifuforge_game::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in this column and row, both counted from 0.
    #[inline]
    pub const fn at(column: usize, row: usize) -> Option<Square> {
        if column < 8 && row < 8 { Some(Square((row * 8 + column) as u8)) } else { None }
    }

    /// The first square of a bitboard, which must not be empty.
    #[inline(always)]
    pub const fn first_of(squares: u64) -> Square {
        Square(squares.trailing_zeros() as u8 & 63)
    }

    /// The number of the square, below 64.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares tables of 64 their bounds check.
        (self.0 & 63) as usize
    }

    /// The column, from 0 for `a`.
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The row, from 0 for `1`.
    pub const fn row(self) -> usize {
        self.index() / 8
    }

    /// The bitboard of this square alone.
    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// The squares of a bitboard, from a1 on.
#[derive(Clone, Copy, Debug)]
pub struct Squares(u64);

impl Squares {
    /// The squares whose bits are set.
    #[inline(always)]
    pub const fn of(bitboard: u64) -> Squares {
        Squares(bitboard)
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let first = (self.0 != 0).then_some(Square::first_of(self.0));
        self.0 &= self.0.wrapping_sub(1);
        first
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

/// A disc put on a square, or a pass. Its code is the square's number, or 64 for a pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// The move of a side that can flip nothing.
    pub const PASS: Move = Move(64);

    /// Where the disc goes, unless this is a pass.
    #[inline(always)]
    pub const fn square(self) -> Option<Square> {
        if self.0 < 64 { Some(Square(self.0)) } else { None }
    }
}

impl From<Square> for Move {
    #[inline(always)]
    fn from(square: Square) -> Move {
        Move(square.0)
    }
}

impl From<Move> for u16 {
    #[inline(always)]
    fn from(mv: Move) -> u16 {
        mv.0.into()
    }
}

impl TryFrom<u16> for Move {
    type Error = kifuforge_game::NotationError;

    #[inline]
    fn try_from(code: u16) -> Result<Move, Self::Error> {
        match code {
            0..=64 => Ok(Move(code as u8)),
            _ => Err(Self::Error::new("the code of an Othello move is at most 64")),
        }
    }
}
