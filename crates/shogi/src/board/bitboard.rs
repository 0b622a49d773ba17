use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use kifuforge_game::Side;

use crate::Square;

/// A set of squares, with the bit of each square's index. It yields them in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitboard(pub(super) u128);

/// The bits of one file.
pub(super) const FILE: u128 = 0x1ff;
const FIRST_RANK: u128 = Bitboard::ALL.0 / FILE;

impl Bitboard {
    pub(crate) const EMPTY: Bitboard = Bitboard(0);
    pub(crate) const ALL: Bitboard = Bitboard((1 << Square::COUNT) - 1);

    #[inline(always)]
    pub(crate) fn of(square: Square) -> Bitboard {
        // A shift of 128 bits costs more than a load.
        static BITS: [u128; 128] = {
            let (mut bits, mut index) = ([0; 128], 0);
            while index < Square::COUNT {
                bits[index] = 1 << index;
                index += 1;
            }
            bits
        };
        Bitboard(BITS[square.index() % 128])
    }

    /// The `count` ranks that are furthest from `side`, up to three.
    #[inline(always)]
    pub(crate) fn far_ranks(side: Side, count: u8) -> Bitboard {
        const R: u128 = FIRST_RANK;
        static RANKS: [[u128; 4]; 2] =
            [[0, R, 3 * R, 7 * R], [0, R << 8, (3 * R) << 7, (7 * R) << 6]];
        Bitboard(RANKS[side.index()][usize::from(count % 4)])
    }

    /// Where the pieces of `side` may promote.
    #[inline(always)]
    pub(crate) fn zone(side: Side) -> Bitboard {
        Bitboard::far_ranks(side, 3)
    }

    /// The squares within two files and four ranks of `square`. From no others can a piece that
    /// does not slide give check in one move, or attack a neighbour of `square`.
    #[inline(always)]
    pub(crate) fn near(square: Square) -> Bitboard {
        static NEAR: [u128; Square::COUNT] = {
            let (mut near, mut pair) = ([0; Square::COUNT], 0);
            while pair < Square::COUNT * Square::COUNT {
                let (centre, other) = (pair / Square::COUNT, pair % Square::COUNT);
                if (centre / 9).abs_diff(other / 9) <= 2 && (centre % 9).abs_diff(other % 9) <= 4 {
                    near[centre] |= 1 << other;
                }
                pair += 1;
            }
            near
        };
        Bitboard(NEAR[square.index()])
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn has(self, square: Square) -> bool {
        self.meets(Bitboard::of(square))
    }

    #[inline(always)]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) fn size(self) -> u32 {
        self.0.count_ones()
    }

    /// The square with the highest index.
    #[inline(always)]
    pub(crate) fn highest(self) -> Option<Square> {
        self.0.checked_ilog2().map(|index| Square(index as u8))
    }

    /// Each square a step ahead, as `side` moves.
    #[inline(always)]
    pub(crate) fn ahead(self, side: Side) -> Bitboard {
        let bits = self.0 & !Bitboard::far_ranks(side, 1).0;
        Bitboard(if side == Side::Black { bits >> 1 } else { bits << 1 })
    }

    /// The whole of each file that has one of its squares.
    #[inline(always)]
    pub(crate) fn files(self) -> Bitboard {
        // Any bit on the first eight ranks of a file carries into its ninth.
        let (eight, ninth) = (0xff * FIRST_RANK, FIRST_RANK << 8);
        let marks = (((self.0 & eight) + eight) | self.0) & ninth;
        Bitboard((marks << 1) - (marks >> 8))
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let bits = std::num::NonZeroU128::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(Square(bits.trailing_zeros() as u8))
    }
}

/// The complement has bits beyond the board, so use it only to take squares from another set.
impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl $trait for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0.$method(other.0))
            }
        }

        impl $assigning for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Bitboard) {
                self.0.$assign(other.0);
            }
        }
    )*};
}
operators!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign
);
