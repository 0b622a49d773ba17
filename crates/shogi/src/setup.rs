use kifuforge_game::{NotationError, Side};

use crate::{Kind, Piece, Square};

/// An unchecked arrangement of pieces, which may not be a legal position.
///
/// ```
/// use kifuforge_shogi::{Position, Square};
///
/// let mut handicap = Position::start().setup();
/// handicap.put(Square::new(8, 2).unwrap(), None);
/// handicap.side = kifuforge_game::Side::White;
/// assert!(handicap.checked()?.to_string().starts_with("lnsgkgsnl/7b1/"));
/// # Ok::<(), kifuforge_game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setup {
    pub(crate) board: [Option<Piece>; Square::COUNT],
    /// By side, and by the index of the kind.
    pub(crate) hands: [[u8; 7]; 2],
    /// Who is to move.
    pub side: Side,
}

impl Setup {
    /// No pieces, and Black to move.
    pub const EMPTY: Setup =
        Setup { board: [None; Square::COUNT], hands: [[0; 7]; 2], side: Side::Black };

    /// The piece on `square`.
    pub fn on(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Puts `piece` on `square`, and gives what was there.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        std::mem::replace(&mut self.board[square.index()], piece)
    }

    /// How many of `kind` a side has in hand.
    pub fn in_hand(&self, side: Side, kind: Kind) -> u8 {
        self.hands[side.index()].get(kind.index()).copied().unwrap_or(0)
    }

    /// Adds `count` pieces of `kind` to a hand, unless that kind cannot be held.
    pub fn give(&mut self, side: Side, kind: Kind, count: u8) -> Result<(), NotationError> {
        let refusal = || NotationError::new(format!("a {kind} cannot be in hand"));
        let held = self.hands[side.index()].get_mut(kind.index()).ok_or_else(refusal)?;
        *held = held.saturating_add(count);
        Ok(())
    }

    /// How many of the unpromoted `kind` are on the board, promoted or not, and in the hands.
    pub fn count(&self, kind: Kind) -> usize {
        let on_board = self.pieces().filter(|(_, piece)| piece.kind().unpromoted() == kind).count();
        on_board
            + Side::BOTH.iter().map(|&side| usize::from(self.in_hand(side, kind))).sum::<usize>()
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.on(square)?)))
    }
}
