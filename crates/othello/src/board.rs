use crate::{Square, kernel};

pub(crate) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(crate) const CENTRE: u64 = 0x0000_0018_1800_0000;
pub(crate) const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
pub(crate) const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// The discs as two bitboards, seen by the side to move. Bit 0 is a1 and bit 63 is h8.
///
/// ```
/// use kifuforge_othello::{Board, Square};
/// let f5: Square = "f5".parse()?;
/// let next = Board::START.after(f5, Board::START.flips(f5));
/// assert_eq!((next.mover().count_ones(), next.opponent().count_ones()), (1, 4));
/// # Ok::<(), kifuforge_game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    mover: u64,
    opponent: u64,
}

impl Board {
    /// The standard start, with Black to move.
    pub const START: Board = Board::new(0x0000_0008_1000_0000, 0x0000_0010_0800_0000);

    /// A board from two bitboards, which must share no square.
    #[inline(always)]
    pub const fn new(mover: u64, opponent: u64) -> Board {
        Board { mover, opponent }
    }

    /// The discs of the side to move.
    #[inline(always)]
    pub const fn mover(self) -> u64 {
        self.mover
    }

    /// The discs of the other side.
    #[inline(always)]
    pub const fn opponent(self) -> u64 {
        self.opponent
    }

    /// The squares without a disc.
    #[inline(always)]
    pub const fn empty(self) -> u64 {
        !(self.mover | self.opponent)
    }

    /// The discs played since the standard start: 0 to 60.
    #[inline(always)]
    pub const fn ply(self) -> usize {
        ((self.mover | self.opponent).count_ones() as usize).saturating_sub(4)
    }

    /// The squares on which the mover may put a disc.
    #[inline(always)]
    pub fn moves(self) -> u64 {
        kernel::moves(self.mover, self.opponent)
    }

    /// The discs that a move on the empty `square` would flip. None means that it is illegal.
    #[inline(always)]
    pub fn flips(self, square: Square) -> u64 {
        kernel::flips(self.mover, self.opponent, square)
    }

    /// The board after a move on `square` that flips `flips`, seen by the next mover.
    #[inline(always)]
    pub const fn after(self, square: Square, flips: u64) -> Board {
        Board { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.bit() }
    }

    /// The same discs, seen by the other side.
    #[inline(always)]
    pub const fn passed(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover }
    }

    /// The mover's margin in discs if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub const fn margin(self) -> i32 {
        let lead = self.mover.count_ones() as i32 - self.opponent.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }

    /// A well-mixed hash of the discs.
    #[inline(always)]
    pub const fn key(self) -> u64 {
        const fn fold(bits: u64, odd: u64) -> u64 {
            let product = bits as u128 * odd as u128;
            product as u64 ^ (product >> 64) as u64
        }
        let first = fold(self.mover ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        fold(first ^ self.opponent, 0xd1b5_4a32_d192_ed03)
    }
}

/// The squares next to any of `squares`, in any of the eight directions.
#[inline(always)]
pub const fn neighbours(squares: u64) -> u64 {
    let beside = (squares << 1 & NOT_COLUMN_A) | (squares >> 1 & NOT_COLUMN_H);
    let wide = squares | beside;
    beside | wide << 8 | wide >> 8
}
