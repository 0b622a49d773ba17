use crate::Square;

/// The step in square numbers along a row, a column and the two diagonals.
pub(super) const STEPS: [u32; 4] = [1, 8, 7, 9];

/// For each of the four lines, where a flipped disc can stand: never on the line's own ends.
pub(super) const INNER: [u64; 4] =
    [0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00, 0x007e_7e7e_7e7e_7e00, 0x007e_7e7e_7e7e_7e00];

/// The squares from one square to the rim, along each of the four lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Toward h8.
    pub(super) rising: [u64; 4],
    /// Toward a1.
    pub(super) falling: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    const fn ray(square: usize, right: isize, down: isize) -> u64 {
        let (mut column, mut row, mut squares) = (square % 8, square / 8, 0);
        loop {
            (column, row) = (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
            match Square::at(column, row) {
                Some(next) => squares |= next.bit(),
                None => return squares,
            }
        }
    }
    let mut all = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut at = 0;
    while at < 64 {
        all[at].rising = [ray(at, 1, 0), ray(at, 0, 1), ray(at, -1, 1), ray(at, 1, 1)];
        all[at].falling = [ray(at, -1, 0), ray(at, 0, -1), ray(at, 1, -1), ray(at, -1, -1)];
        at += 1;
    }
    all
};
