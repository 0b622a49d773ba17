use std::array;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use kifuforge_othello::{Board, Square};

use super::interface::{Batch, Kernel, four_tails};
use super::lanes::Lanes;

/// The kernel for any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {
    type Lanes = Array;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn moves(self, board: Board) -> u64 {
        board.moves()
    }

    fn flips(self, board: Board, square: Square) -> u64 {
        board.flips(square)
    }

    fn three_flips(self, board: Board, squares: &[Square; 3]) -> [u64; 3] {
        squares.map(|square| board.flips(square))
    }

    fn first_moves(self, board: Board, moves: u64) -> Batch<Array> {
        let (tails, rest) = four_tails(moves);
        let placed = Array(tails.map(|tail| tail & tail.wrapping_neg()));
        Batch { placed, flips: Array(tails.map(|tail| board.flips(Square::first_of(tail)))), rest }
    }
}

/// Lanes in plain integers.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Array([u64; 4]);

macro_rules! operators {
    ($($operator:ident $method:ident $on_one_lane:ident,)*) => {$(
        impl $operator for Array {
            type Output = Array;

            #[inline]
            fn $method(self, other: Array) -> Array {
                Array(array::from_fn(|lane| self.0[lane].$on_one_lane(other.0[lane])))
            }
        }
    )*};
}

operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
    Shl shl shl,
    Shr shr shr,
}

impl Not for Array {
    type Output = Array;

    #[inline]
    fn not(self) -> Array {
        Array(self.0.map(u64::not))
    }
}

impl Lanes for Array {
    const COUNT: usize = 4;

    #[inline]
    fn numbers(self) -> Array {
        Array([0, 1, 2, 3])
    }

    #[inline]
    fn all(self, value: u64) -> Array {
        Array([value; 4])
    }

    #[inline]
    fn count(self, weight: u8) -> Array {
        Array(self.0.map(|lane| u64::from(lane.count_ones()) * u64::from(weight)))
    }

    #[inline]
    fn is_zero(self) -> Array {
        Array(self.0.map(|lane| if lane == 0 { u64::MAX } else { 0 }))
    }

    #[inline]
    fn least(several: &[Array]) -> u16 {
        Array::flattened(several).iter().fold(u16::MAX, |least, &lane| least.min(lane as u16))
    }

    #[inline]
    fn flattened(several: &[Array]) -> &[u64] {
        // SAFETY: each is four plain integers.
        unsafe { std::slice::from_raw_parts(several.as_ptr().cast(), 4 * several.len()) }
    }
}
