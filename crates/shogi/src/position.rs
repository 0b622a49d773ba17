use kifuforge_game::{NotationError, Side};

use crate::{Kind, Piece, Square, native};

/// Pieces as someone has put them, which may be no position of the game.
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

/// The board, the hands and the side to move, written in SFEN without a move number.
///
/// As in composed problems, a side may lack its king, have several pawns on a file, or have
/// pieces that can never move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) Setup);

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

    /// Adds so many of `kind` to a hand, unless that kind cannot be held.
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

    /// The position, or why no game could have it.
    pub fn checked(self) -> Result<Position, NotationError> {
        match self.fault() {
            Some(fault) => Err(NotationError::new(format!("impossible board: {fault}"))),
            None => Ok(Position(self)),
        }
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.on(square)?)))
    }

    fn fault(&self) -> Option<String> {
        for kind in Kind::IN_HAND {
            let (count, most) = (self.count(kind), kind.in_a_set());
            if count > most.into() {
                return Some(format!("it has {count} {kind}s, and a set has {most}"));
            }
        }
        for side in Side::BOTH {
            if self.pieces().filter(|&(_, piece)| piece == Piece::new(side, Kind::King)).count() > 1
            {
                return Some(format!("{side} has two kings"));
            }
        }
        let waiting = !self.side;
        native::board(&Setup { side: waiting, ..*self })
            .is_in_check()
            .then(|| format!("{waiting} is in check, and it is {}'s turn", self.side))
    }
}

impl Position {
    /// The start of an even game.
    pub fn start() -> Position {
        use Kind::*;
        const BACK: [Kind; 9] = [Lance, Knight, Silver, Gold, King, Gold, Silver, Knight, Lance];
        let mut setup = Setup::EMPTY;
        for square in Square::all() {
            let kind = match (square.file(), square.rank()) {
                (file, 9) => BACK[usize::from(file) - 1],
                (2, 8) => Rook,
                (8, 8) => Bishop,
                (_, 7) => Pawn,
                _ => continue,
            };
            setup.put(square, Some(Piece::new(Side::Black, kind)));
            setup.put(square.turned(), Some(Piece::new(Side::White, kind)));
        }
        Position(setup)
    }

    /// Its pieces, to read or to change.
    pub fn setup(&self) -> Setup {
        self.0
    }

    /// The position with left and right swapped.
    pub(crate) fn mirrored(&self) -> Position {
        let board = std::array::from_fn(|index| self.0.on(Square(index as u8).mirrored()));
        Position(Setup { board, ..self.0 })
    }
}
