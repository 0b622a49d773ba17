//! Lines of the board as bytes, for looking them up in tables.

pub(crate) const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// The factor that moves the squares of column a into the highest byte.
pub(crate) const GATHER_COLUMN_A: u64 = 0x0102_0408_1020_4080;

/// The row, the column and the two diagonals through each square.
pub(crate) static THROUGH: [[u64; 4]; 64] = {
    let mut lines = [[0; 4]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (down, right) = (to as i32 / 8 - from as i32 / 8, to as i32 % 8 - from as i32 % 8);
        lines[from][0] |= ((down == 0) as u64) << to;
        lines[from][1] |= ((right == 0) as u64) << to;
        lines[from][2] |= ((down == right) as u64) << to;
        lines[from][3] |= ((down == -right) as u64) << to;
        pair += 1;
    }
    lines
};

/// The discs of a row, a bit for each column.
#[inline(always)]
pub(crate) fn row(discs: u64, row: usize) -> u8 {
    (discs >> (8 * row)) as u8
}

/// The discs of a column, a bit for each row.
#[inline(always)]
pub(crate) fn column(discs: u64, column: usize) -> u8 {
    ((discs >> column & COLUMN_A).wrapping_mul(GATHER_COLUMN_A) >> 56) as u8
}

/// The inverse of [`column`] for column a.
#[inline(always)]
pub(crate) fn to_column_a(line: u8) -> u64 {
    let one_bit_a_row = (u64::from(line) * COLUMN_A) & 0x8040_2010_0804_0201;
    (one_bit_a_row + 0x7f * COLUMN_A) >> 7 & COLUMN_A
}

/// The discs of a line that the mover flips by playing at `place`.
pub(crate) const fn flips(mover: u8, opponent: u8, place: usize) -> u8 {
    const fn upward(mover: u8, opponent: u8, place: usize) -> u8 {
        let (mut run, mut next) = (0, 1 << place << 1);
        while opponent & next != 0 {
            run |= next;
            next <<= 1;
        }
        if mover & next == 0 { 0 } else { run }
    }
    let downward = upward(mover.reverse_bits(), opponent.reverse_bits(), 7 - place);
    upward(mover, opponent, place) | downward.reverse_bits()
}
