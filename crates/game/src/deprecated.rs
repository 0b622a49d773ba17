//! Earlier names, kept so that programs written against them still compile.

use crate::diagram::Piece;
use crate::side::Side;

impl Piece {
    /// The earlier name of [`Piece::plain`].
    #[deprecated(note = "renamed to `plain`")]
    pub const fn disc(side: Side) -> Piece {
        Piece::plain(side)
    }
}
