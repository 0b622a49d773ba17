//! Regions of eight squares, each of which is empty, own, the opponent's or a move. A move is marked
//! as a disc of both colours.
//!
//! A model's index has the byte of the mover's discs above the opponent's. A *packed* index has both
//! bits of a square side by side, and the squares that vary most at its low end. The weights that a
//! search needs then share more cache lines.

use crate::kernel::Regions;

pub(super) const INDICES: usize = 1 << 16;
pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// A kind of region, of which the board has four.
pub(crate) struct Region {
    /// Where each square goes in the mirror image.
    mirror: [u32; 8],
    /// For each byte of the opponent's discs, its bits in a packed index.
    spread: [u16; 256],
    kernel: Regions,
    /// For the kernel's portable twin: the byte of each region in a set of squares.
    bytes: fn(u64) -> [u64; 4],
}

pub(super) static EDGE: Region = Region::new(
    [
        [0, 1, 2, 3, 4, 5, 6, 7],
        [56, 57, 58, 59, 60, 61, 62, 63],
        [0, 8, 16, 24, 32, 40, 48, 56],
        [7, 15, 23, 31, 39, 47, 55, 63],
    ],
    [3, 4, 2, 5, 1, 6, 0, 7],
    [7, 6, 5, 4, 3, 2, 1, 0],
    edge_bytes,
);

pub(super) static CORNER: Region = Region::new(
    [
        [0, 1, 2, 8, 9, 10, 16, 17],
        [56, 57, 58, 48, 49, 50, 40, 41],
        [63, 62, 61, 55, 54, 53, 47, 46],
        [7, 6, 5, 15, 14, 13, 23, 22],
    ],
    [5, 7, 2, 6, 4, 1, 3, 0],
    [0, 3, 6, 1, 4, 7, 2, 5],
    corner_bytes,
);

impl Region {
    /// From the `squares` of each region as a model has them, and the `order` of packing them.
    const fn new(
        squares: [[u8; 8]; 4],
        order: [usize; 8],
        mirror: [u32; 8],
        bytes: fn(u64) -> [u64; 4],
    ) -> Region {
        let (mut spread, mut at) = ([0; 256], 0);
        while at < 256 * 8 {
            spread[at / 8] |= ((at / 8) as u16 >> order[at % 8] & 1) << (at % 8 * 2);
            at += 1;
        }
        Region { mirror, spread, kernel: Regions::new(squares, order), bytes }
    }

    /// The packed index of each of the four.
    #[inline(always)]
    pub(super) fn packed(&self, own: u64, other: u64) -> [usize; 4] {
        self.kernel.pack(own, other).unwrap_or_else(|| self.packed_portably(own, other))
    }

    // Inlined beside the vector code, it would be hoisted out of loops and run for nothing.
    #[cfg_attr(target_arch = "x86_64", inline(never))]
    #[cfg_attr(not(target_arch = "x86_64"), inline(always))]
    fn packed_portably(&self, own: u64, other: u64) -> [usize; 4] {
        let (own, other) = ((self.bytes)(own), (self.bytes)(other));
        std::array::from_fn(|region| self.pack(own[region] as u8, other[region] as u8))
    }

    #[inline(always)]
    fn pack(&self, own: u8, other: u8) -> usize {
        usize::from(self.spread[usize::from(own)] << 1 | self.spread[usize::from(other)])
    }

    /// For each packed index, the model's.
    pub(crate) fn unpacked(&self) -> Vec<u16> {
        let mut indices = vec![0; INDICES];
        for index in 0..=u16::MAX {
            let [own, other] = index.to_be_bytes();
            indices[self.pack(own, other)] = index;
        }
        indices
    }

    /// The mirror image of each of a model's indices.
    pub(crate) fn mirror_images(&self) -> Vec<u16> {
        let image = |byte: u16| (0..8).map(|bit| (byte >> bit & 1) << self.mirror[bit]).sum();
        let bytes: Vec<u16> = (0..256).map(image).collect();
        bytes.iter().flat_map(|own| bytes.iter().map(move |other| own << 8 | other)).collect()
    }
}

#[inline]
fn edge_bytes(all: u64) -> [u64; 4] {
    let column = |squares: u64| (squares & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080);
    [all & 0xff, all >> 56, column(all) >> 56, column(all >> 7) >> 56]
}

#[inline]
fn corner_bytes(all: u64) -> [u64; 4] {
    let region = |image: u64| image & 0x07 | image >> 5 & 0x38 | image >> 10 & 0xc0;
    let turned = all.reverse_bits();
    [region(all), region(all.swap_bytes()), region(turned), region(turned.swap_bytes())]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(own: u64, other: u64) {
            for region in [&EDGE, &CORNER] {
                prop_assert_eq!(region.packed(own, other), region.packed_portably(own, other));
            }
        }
    }

    #[test]
    fn a_packed_index_leads_back_to_the_models() {
        let (own, other) = (0b1000_0110, 0b0100_0011);
        assert_eq!(EDGE.unpacked()[EDGE.packed(own, other)[0]], 0b1000_0110_0100_0011);
        assert_eq!(CORNER.unpacked()[CORNER.packed(own, other)[0]], 0b0000_0110_0000_0011);
    }
}
