use std::num::NonZeroU128;

use kifuforge_game::{NotationError, Side};

use crate::{Kind, Piece, Square};

/// A bit for each square.
pub(crate) const ALL_SQUARES: u128 = (1 << Square::COUNT) - 1;

/// An unchecked arrangement of pieces, which may not be a legal position.
///
/// ```
/// use kifuforge_shogi::{Position, Square};
///
/// let mut handicap = Position::start().setup();
/// handicap.put(Square::new(8, 2).unwrap(), None);
/// handicap.side = kifuforge_game::Side::White;
/// assert!(handicap.checked()?.to_string().starts_with("lnsgkgsnl/7b1/"));
/// # Ok::<(), kifuforge_game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setup {
    pub(crate) board: [Option<Piece>; Square::COUNT],
    /// By side, and by the index of the kind.
    pub(crate) hands: [[u8; 7]; 2],
    /// Who is to move.
    pub side: Side,
}

impl Setup {
    /// No pieces, and Black to move.
    pub const EMPTY: Setup =
        Setup { board: [None; Square::COUNT], hands: [[0; 7]; 2], side: Side::Black };

    /// The piece on `square`.
    pub fn on(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Puts `piece` on `square`, and gives what was there.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        std::mem::replace(&mut self.board[square.index()], piece)
    }

    /// How many of `kind` a side has in hand.
    pub fn in_hand(&self, side: Side, kind: Kind) -> u8 {
        self.hands[side.index()].get(kind.index()).copied().unwrap_or(0)
    }

    /// Adds `count` pieces of `kind` to a hand, unless that kind cannot be held.
    pub fn give(&mut self, side: Side, kind: Kind, count: u8) -> Result<(), NotationError> {
        let refusal = || NotationError::new(format!("a {kind} cannot be in hand"));
        let held = self.hands[side.index()].get_mut(kind.index()).ok_or_else(refusal)?;
        *held = held.saturating_add(count);
        Ok(())
    }

    /// How many of the unpromoted `kind` are on the board, promoted or not, and in the hands.
    pub fn count(&self, kind: Kind) -> usize {
        self.census().of(kind)
    }

    /// The code of the piece on each square, with 0 for none.
    #[inline]
    pub(crate) fn codes(&self) -> [u8; Square::COUNT] {
        self.board.map(|piece| piece.map_or(0, Piece::code))
    }

    /// The squares that have this code, as a bit for each.
    #[inline]
    pub(crate) fn squares_of(&self, code: u8) -> u128 {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let codes = self.codes();
        let (eights, last) = codes.as_chunks::<8>();
        // The top bit of each equal byte is set, and a product gathers those bits.
        let equal_of = |eight: &[u8; 8]| {
            let differences = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([code; 8]);
            ((!(differences + LOW) & !LOW) >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let last = u128::from(last[0] == code);
        eights.iter().rfold(last, |squares, eight| squares << 8 | u128::from(equal_of(eight)))
    }

    /// Counts all kinds in one pass.
    #[inline]
    pub(crate) fn census(&self) -> Census {
        /// By the code of a piece: a 1 in the byte of its unpromoted kind.
        const ONES: [u64; 32] = {
            let (mut ones, mut code) = ([0; 32], 1);
            while code < ones.len() {
                ones[code] = 1 << ((code - 1) % 8 * 8);
                code += 1;
            }
            ones
        };
        let on_board = self.codes().iter().map(|code| ONES[usize::from(code & 31)]).sum::<u64>();
        Census { on_board: on_board.to_le_bytes(), hands: self.hands }
    }

    /// The squares that have a piece, as a bit for each.
    #[inline]
    pub(crate) fn occupied(&self) -> u128 {
        self.squares_of(0) ^ ALL_SQUARES
    }

    /// The pieces on the board, from 1a on. It goes by bits, as a branch for each square could not
    /// be predicted.
    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let mut left = self.occupied();
        std::iter::from_fn(move || {
            let square = Square(NonZeroU128::new(left)?.trailing_zeros() as u8);
            left &= left - 1;
            Some((square, self.on(square)?))
        })
    }
}

/// How many pieces of each kind a setup has.
pub(crate) struct Census {
    on_board: [u8; 8],
    hands: [[u8; 7]; 2],
}

impl Census {
    /// How many of the unpromoted `kind` are on the board, promoted or not, and in the hands.
    #[inline]
    pub(crate) fn of(&self, kind: Kind) -> usize {
        let count = |counts: &[u8]| counts.get(kind.index()).map_or(0, |&count| count.into());
        count(&self.on_board) + count(&self.hands[0]) + count(&self.hands[1])
    }
}
