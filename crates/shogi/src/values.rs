//! What pieces are worth before anything is learned.

use crate::Kind;

/// The points in a pawn.
pub(crate) const PAWN: i32 = 100;

/// By [`Kind::index`]. A king is never captured, and so counts nothing.
pub(crate) const VALUES: [i32; 14] =
    [PAWN, 280, 320, 450, 700, 850, 520, 0, 520, 500, 510, 520, 950, 1150];

#[inline]
pub(crate) const fn value(kind: Kind) -> i32 {
    VALUES[kind.index()]
}

/// What a side gains over the other by taking `kind`, which changes sides as it goes to the hand.
#[inline]
pub(crate) const fn capture_value(kind: Kind) -> i32 {
    value(kind) + value(kind.unpromoted())
}
