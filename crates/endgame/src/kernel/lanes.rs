use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// The step from square to square along a row, a column and the two diagonals.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each of these lines, the squares on which a run does not wrap round the board.
pub(super) const NO_WRAP: [u64; 4] = {
    let inner = NOT_COLUMN_A & NOT_COLUMN_H;
    [inner, u64::MAX, inner, inner]
};

/// Several bitboards or numbers, on which every operation works lane by lane. Sums wrap.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// How many there are.
    const COUNT: usize;

    /// Lanes of the same kind that count up from 0.
    fn numbers(self) -> Self;

    /// Lanes of the same kind that all hold `value`.
    fn all(self, value: u64) -> Self;

    /// `weight`, which must be below 32, for each bit that is set.
    fn count(self, weight: u8) -> Self;

    /// All ones in the lanes that are zero.
    fn is_zero(self) -> Self;

    /// The least of the low 16 bits of any lane among `several`.
    fn least(several: &[Self]) -> u16;

    /// The lanes of `several`, end to end.
    fn flattened(several: &[Self]) -> &[u64];

    /// As [`kifuforge_othello::neighbours`].
    #[inline(always)]
    fn neighbours(self) -> Self {
        let (column, row) = (self.all(1), self.all(8));
        let beside =
            self << column & self.all(NOT_COLUMN_A) | self >> column & self.all(NOT_COLUMN_H);
        beside | (self | beside) << row | (self | beside) >> row
    }

    /// The legal moves of the boards on which these discs are the mover's.
    #[inline(always)]
    fn moves_against(self, opponent: Self) -> Self {
        let mut reached = self.all(0);
        for line in 0..4 {
            let inner = opponent & self.all(NO_WRAP[line]);
            reached = reached | self.beyond_runs(inner, self.all(STEPS[line]));
        }
        reached & !(self | opponent)
    }

    /// The squares one `step` beyond the runs of `inner` discs that start next to these discs.
    #[inline(always)]
    fn beyond_runs(self, inner: Self, step: Self) -> Self {
        let (leap, pairs) = (step + step, inner & inner << step);
        let (mut up, mut down) = (inner & self << step, inner & self >> step);
        (up, down) = (up | inner & up << step, down | inner & down >> step);
        for _ in 0..2 {
            (up, down) = (up | pairs & up << leap, down | pairs >> step & down >> leap);
        }
        up << step | down >> step
    }
}
