use kifuforge_game::{Game, IllegalMove, NotationError, Score, Side, Unit};

use crate::board::CENTRE;
use crate::symmetry::{SYMMETRIES, mirror, mirror_square};
use crate::{Board, Move, Square, Squares};

/// A position: the discs and whose turn it is. The rules need no past, so it is also the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Othello {
    board: Board,
    side: Side,
}

impl Othello {
    /// The position with these discs, unless no game could have it.
    ///
    /// Discs may stand apart from the rest, as the corners do in a handicap game.
    pub fn new(black: u64, white: u64, side: Side) -> Result<Othello, NotationError> {
        let impossible = |squares: u64, reason: &str| match Squares::of(squares).next() {
            Some(square) => Err(NotationError::new(format!("impossible board: {square} {reason}"))),
            None => Ok(()),
        };
        impossible(black & white, "holds two discs")?;
        impossible(CENTRE & !(black | white), "is empty, but the centre is filled from the start")?;
        let board = Board::new(black, white);
        Ok(Othello { board: if side == Side::Black { board } else { board.passed() }, side })
    }

    /// The discs, seen by the side to move.
    #[inline(always)]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// The bitboard of `side`'s discs.
    pub fn discs(&self, side: Side) -> u64 {
        if side == self.side { self.board.mover() } else { self.board.opponent() }
    }

    /// Whose disc stands on `square`.
    pub fn disc_on(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.discs(side) & square.bit() != 0)
    }

    /// The score of a margin in discs.
    #[inline(always)]
    pub const fn score(discs: i32) -> Score {
        Score::new(discs * Othello::UNIT.points())
    }
}

/// What a move changed. A pass changes nothing.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub(crate) placed: u64,
    pub(crate) flipped: u64,
}

impl Played {
    /// A disc put on `square` that flipped `flipped`.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn new(square: Square, flipped: u64) -> Played {
        Played { placed: square.bit(), flipped }
    }

    /// A pass.
    #[doc(hidden)]
    pub const PASS: Played = Played { placed: 0, flipped: 0 };
}

/// The legal moves of a position, from a1 on.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    squares: Squares,
    pass: bool,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        match self.squares.next() {
            Some(square) => Some(square.into()),
            None => std::mem::take(&mut self.pass).then_some(Move::PASS),
        }
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.squares.len() + usize::from(self.pass);
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}

impl Game for Othello {
    const NAME: &'static str = "othello";
    const UNIT: Unit = Unit::new("discs", 128);
    const PLIES_PER_PHASE: usize = 10;
    const SYMMETRIES: usize = SYMMETRIES;
    const PASS: Option<Move> = Some(Move::PASS);
    const PACKED_POSITION_LEN: usize = 17;

    type Position = Othello;
    type Move = Move;
    type Moves = Moves;
    type Undo = Played;

    fn start() -> Othello {
        Othello { board: Board::START, side: Side::Black }
    }

    #[inline(always)]
    fn from_position(position: Othello) -> Othello {
        position
    }

    #[inline(always)]
    fn position(&self) -> Othello {
        *self
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        self.board.ply()
    }

    #[inline(always)]
    fn moves(&self) -> Moves {
        let squares = self.board.moves();
        let pass = squares == 0 && self.board.passed().moves() != 0;
        Moves { squares: Squares::of(squares), pass }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> Played {
        let played = match mv.square() {
            Some(square) => Played::new(square, self.board.flips(square)),
            None => Played::PASS,
        };
        let (mover, opponent) = (self.board.mover(), self.board.opponent());
        self.board = Board::new(opponent ^ played.flipped, mover ^ played.flipped ^ played.placed);
        self.side = !self.side;
        played
    }

    #[inline(always)]
    fn undo(&mut self, played: Played) {
        let (mover, opponent) = (self.board.mover(), self.board.opponent());
        self.board = Board::new(opponent ^ played.flipped ^ played.placed, mover ^ played.flipped);
        self.side = !self.side;
    }

    #[inline]
    fn outcome(&self) -> Option<Score> {
        (self.moves().len() == 0).then(|| Othello::score(self.board.margin()))
    }

    /// The colours are left out: the same discs with the roles swapped are the same problem.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key()
    }

    #[inline(always)]
    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let is_empty = |square: Square| self.board.empty() & square.bit() != 0;
        let reason = match mv.square() {
            Some(square) if is_empty(square) && self.board.flips(square) != 0 => return Ok(()),
            None if self.moves().pass => return Ok(()),
            _ if self.outcome().is_some() => "comes after the end of the game",
            Some(square) if is_empty(square) => "flips no disc",
            Some(_) => "is on an occupied square",
            None => "is not allowed while there is a legal move",
        };
        Err(IllegalMove::new(reason))
    }

    #[inline(always)]
    fn empties(&self) -> Option<u32> {
        Some(self.board.empty().count_ones())
    }

    #[inline]
    fn mirror_position(position: Othello, symmetry: usize) -> Othello {
        let (mover, opponent) = (position.board.mover(), position.board.opponent());
        let board = Board::new(mirror(mover, symmetry), mirror(opponent, symmetry));
        Othello { board, ..position }
    }

    #[inline]
    fn mirror_move(mv: Move, symmetry: usize) -> Move {
        mv.square().map_or(mv, |square| mirror_square(square, symmetry).into())
    }

    /// Black's and White's bitboards, little-endian, and 1 if White is to move.
    #[inline]
    fn pack_position(position: Othello, bytes: &mut [u8]) -> bool {
        let discs = Side::BOTH.map(|side| position.discs(side).to_le_bytes());
        bytes[..16].copy_from_slice(discs.as_flattened());
        bytes[16] = position.side.index() as u8;
        true
    }

    #[inline]
    fn unpack_position(bytes: &[u8]) -> Result<Othello, NotationError> {
        let (&[black, white], &[side @ 0..=1]) = bytes.as_chunks() else {
            return Err(NotationError::new("the side to move is out of range"));
        };
        let side = Side::BOTH[usize::from(side)];
        Othello::new(u64::from_le_bytes(black), u64::from_le_bytes(white), side)
    }
}
