//! The eight symmetries of the board. Bit 0 of a symmetry's number swaps left and right, bit 1
//! top and bottom, and bit 2 then swaps rows and columns.

use crate::Square;

pub(crate) const SYMMETRIES: usize = 8;

#[inline]
pub(crate) fn mirror(mut squares: u64, symmetry: usize) -> u64 {
    if symmetry & 1 != 0 {
        squares = squares.reverse_bits().swap_bytes();
    }
    if symmetry & 2 != 0 {
        squares = squares.swap_bytes();
    }
    if symmetry & 4 != 0 {
        squares = transpose(squares);
    }
    squares
}

#[inline]
pub(crate) fn mirror_square(square: Square, symmetry: usize) -> Square {
    Square::first_of(mirror(square.bit(), symmetry))
}

/// Swaps blocks of 4×4, then of 2×2, then single squares across the diagonal from a1 to h8.
#[inline]
pub(crate) fn transpose(mut squares: u64) -> u64 {
    for (distance, above) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differing = (squares ^ squares >> distance) & above;
        squares ^= differing | differing << distance;
    }
    squares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_off_the_diagonals_has_eight_images() {
        let b1 = "b1".parse().unwrap();
        let images: Vec<_> = (0..SYMMETRIES).map(|s| mirror_square(b1, s).to_string()).collect();
        assert_eq!(images, ["b1", "g1", "b8", "g8", "a2", "a7", "h2", "h7"]);
    }
}
