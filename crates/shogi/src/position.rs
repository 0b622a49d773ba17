use kifuforge_game::{NotationError, Side};

use crate::{Kind, Piece, Setup, Square};

/// The board, the hands and the side to move, written in SFEN without a move number.
///
/// As in composed problems, a side may lack its king, have several pawns on a file, or have
/// pieces that can never move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) Setup);

impl Setup {
    /// The position, or why no game could have it.
    pub fn checked(self) -> Result<Position, NotationError> {
        match self.fault() {
            Some(fault) => Err(NotationError::new(format!("impossible board: {fault}"))),
            None => Ok(Position(self)),
        }
    }

    fn fault(&self) -> Option<String> {
        let census = self.census();
        for kind in Kind::IN_HAND {
            let (count, most) = (census.of(kind), kind.in_a_set());
            if count > most.into() {
                return Some(format!("it has {count} {kind}s, and a set has {most}"));
            }
        }
        for side in Side::BOTH {
            let kings = self.squares_of(Piece::new(side, Kind::King).code());
            if kings & kings.wrapping_sub(1) != 0 {
                return Some(format!("{side} has two kings"));
            }
        }
        let waiting = !self.side;
        self.is_in_check(waiting)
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
