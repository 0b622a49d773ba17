use std::fmt;

use kifuforge_game::{Game, IllegalMove, NotationError, Score, Side, Unit};
use rsshogi::board::MoveList;
use rsshogi::board::movegen::generate_legal_all;
use rsshogi::types::RepetitionState;

use crate::keys::{self, WHITE_TO_MOVE, zobrist, zobrist_in_hand};
use crate::placement::{Placement, Placements};
use crate::{Kind, Move, Piece, Position, Setup, Square, native, packing, values};

/// A game of shogi.
///
/// A side without a legal move has lost. The fourth occurrence of a position is a draw, or a loss
/// for a side that gave check all the while. A side that may declare a win by the 27-point rule
/// for entering kings has won.
#[derive(Clone)]
pub struct Shogi {
    pub(crate) native: native::Board,
    pub(crate) setup: Setup,
    pub(crate) placements: Placements,
    pub(crate) key: u64,
    ply: usize,
}

/// What a move changed.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// The move with the piece that made it and the piece that it took, or `None` for a null move.
    pub(crate) step: Option<Step>,
    /// The old and the new placement of the moved piece, and then of the captured one.
    pub(crate) changes: [(Placement, Placement); 2],
    pub(crate) key_before: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) mv: Move,
    pub(crate) moved: Piece,
    pub(crate) captured: Option<Piece>,
}

/// The legal moves of a position.
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.as_slice().get(self.next)?;
        self.next += 1;
        Some(native::our_move(mv))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.list.len() - self.next, Some(self.list.len() - self.next))
    }
}

impl ExactSizeIterator for Moves {}

impl Played {
    pub(crate) const UNCHANGED: (Placement, Placement) = (Placement::ABSENT, Placement::ABSENT);
}

impl Step {
    /// The piece as it stands after the move.
    #[inline]
    pub(crate) fn landed(self) -> Piece {
        let promoted = self.moved.kind().promoted().filter(|_| self.mv.promotes());
        promoted.map_or(self.moved, |kind| Piece::new(self.moved.side(), kind))
    }
}

impl Shogi {
    /// The piece on `square`.
    #[inline]
    pub fn on(&self, square: Square) -> Option<Piece> {
        self.setup.on(square)
    }

    /// Whether the side to move may declare a win: its king and ten more of its pieces are in the
    /// promotion zone, it is not in check, and those and its hand make 28 points, or 27 for White.
    /// A rook or a bishop counts 5, and any other piece 1.
    #[inline]
    pub fn can_declare(&self) -> bool {
        self.native.declaration_win_move() == rsshogi::types::Move32::MOVE_WIN
    }

    /// The result for the side to move, if the position has now occurred more than `times` times.
    #[inline]
    pub(crate) fn repetition(&self, times: u8) -> Option<Score> {
        self.native.is_repetition(times).then(|| match self.native.repetition_type() {
            RepetitionState::Win => Score::MATE,
            RepetitionState::Lose => -Score::MATE,
            _ => Score::ZERO,
        })
    }

    /// The piece that the legal move `mv` moves or drops.
    #[inline]
    pub fn mover_of(&self, mv: Move) -> Piece {
        let dropped = || Piece::new(self.setup.side, mv.dropped().unwrap_or(Kind::Pawn));
        mv.from().and_then(|from| self.on(from)).unwrap_or_else(dropped)
    }

    #[inline]
    fn hand(&mut self, side: Side, kind: Kind) -> &mut u8 {
        &mut self.setup.hands[side.index()][kind.index()]
    }

    /// Takes `piece` from its square or from its hand, and gives the placement that it had.
    #[inline]
    fn lift(&mut self, piece: Piece, from: Option<Square>) -> Placement {
        if let Some(square) = from {
            self.setup.put(square, None);
            self.key ^= zobrist(piece, square.index());
            return Placement::on_board(piece, square);
        }
        let (side, kind) = (piece.side(), piece.kind());
        *self.hand(side, kind) -= 1;
        let left = *self.hand(side, kind);
        self.key ^= zobrist_in_hand(side, kind, left);
        Placement::in_hand(side, kind, left)
    }

    /// The inverse of [`Shogi::lift`].
    #[inline]
    fn place(&mut self, piece: Piece, to: Option<Square>) -> Placement {
        if let Some(square) = to {
            self.setup.put(square, Some(piece));
            self.key ^= zobrist(piece, square.index());
            return Placement::on_board(piece, square);
        }
        let (side, kind) = (piece.side(), piece.kind());
        let before = *self.hand(side, kind);
        *self.hand(side, kind) += 1;
        self.key ^= zobrist_in_hand(side, kind, before);
        Placement::in_hand(side, kind, before)
    }
}

/// What `captured` becomes in the other side's hand.
#[inline]
fn in_hand(captured: Piece) -> Piece {
    Piece::new(!captured.side(), captured.kind().unpromoted())
}

impl Game for Shogi {
    const NAME: &'static str = "shogi";
    const UNIT: Unit = Unit::new("pawns", values::PAWN);
    const PLIES_PER_PHASE: usize = 30;
    const SYMMETRIES: usize = 2;
    const PLY_LIMIT: usize = 320;
    const PERFT_COUNTS_ENDINGS: bool = false;
    const PACKED_POSITION_LEN: usize = packing::LEN;

    type Position = Position;
    type Move = Move;
    type Moves = Moves;
    type Undo = Played;

    fn start() -> Shogi {
        Shogi::from_position(Position::start())
    }

    fn from_position(Position(setup): Position) -> Shogi {
        Shogi {
            native: native::board(&setup),
            placements: Placements::of(&setup),
            setup,
            key: keys::of(&setup),
            ply: 0,
        }
    }

    fn pack_position(position: Position, bytes: &mut [u8]) -> bool {
        packing::pack(&position.0, bytes);
        true
    }

    fn unpack_position(bytes: &[u8]) -> Result<Position, NotationError> {
        packing::unpack(bytes)?.checked()
    }

    #[inline]
    fn position(&self) -> Position {
        Position(self.setup)
    }

    #[inline]
    fn side(&self) -> Side {
        self.setup.side
    }

    #[inline]
    fn ply(&self) -> usize {
        self.ply
    }

    #[inline]
    fn moves(&self) -> Moves {
        let mut moves = Moves { list: MoveList::new(), next: 0 };
        generate_legal_all(&self.native, &mut moves.list);
        moves
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Played {
        let step = Step { mv, moved: self.mover_of(mv), captured: self.on(mv.to()) };
        let mut played =
            Played { step: Some(step), changes: [Played::UNCHANGED; 2], key_before: self.key };
        if let Some(captured) = step.captured {
            let change = (self.lift(captured, Some(mv.to())), self.place(in_hand(captured), None));
            self.placements.replace(change.0, change.1);
            played.changes[1] = change;
        }
        let change = (self.lift(step.moved, mv.from()), self.place(step.landed(), Some(mv.to())));
        self.placements.replace(change.0, change.1);
        played.changes[0] = change;

        self.native.apply_move(native::mv(mv));
        (self.setup.side, self.ply) = (!self.setup.side, self.ply + 1);
        self.key ^= WHITE_TO_MOVE;
        played
    }

    #[inline]
    fn undo(&mut self, played: Played) {
        let undone = match played.step {
            None => self.native.undo_null_move(),
            Some(step @ Step { mv, moved, captured }) => {
                let change =
                    (self.lift(step.landed(), Some(mv.to())), self.place(moved, mv.from()));
                self.placements.replace(change.0, change.1);
                if let Some(captured) = captured {
                    let change =
                        (self.lift(in_hand(captured), None), self.place(captured, Some(mv.to())));
                    self.placements.replace(change.0, change.1);
                }
                self.ply -= 1;
                self.native.undo_move(native::mv(mv))
            }
        };
        undone.expect("moves are taken back in order");
        (self.setup.side, self.key) = (!self.setup.side, played.key_before);
    }

    fn outcome(&self) -> Option<Score> {
        let declared = || self.can_declare().then_some(Score::MATE);
        let stuck = || (self.moves().len() == 0).then_some(-Score::MATE);
        self.repetition(3).or_else(declared).or_else(stuck)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        self.refusal(mv).map_or(Ok(()), |reason| Err(IllegalMove::new(reason)))
    }

    fn mirror_position(position: Position, symmetry: usize) -> Position {
        if symmetry == 0 { position } else { position.mirrored() }
    }

    fn mirror_move(mv: Move, symmetry: usize) -> Move {
        if symmetry == 0 { mv } else { mv.mirrored() }
    }
}

impl fmt::Debug for Shogi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} after {} plies", self.position(), self.ply)
    }
}
