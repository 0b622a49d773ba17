use std::fmt;

use kifuforge_game::{Game, IllegalMove, NotationError, Score, Side, Unit};

use crate::board::{Bitboard, Board, reach};
use crate::generation::Declining;
use crate::history::{History, Visit};
use crate::keys::{self, WHITE_TO_MOVE, zobrist, zobrist_in_hand};
use crate::placement::{Placement, Placements};
use crate::{EnteringKingRule, Kind, Move, Piece, Position, Setup, Square, packing, values};

/// A game of shogi.
///
/// A side without a legal move has lost. The fourth occurrence of a position is a draw, or a loss
/// for a side that gave check all the while. A side that may declare a win by the rule for
/// entering kings has won. That is the 27-point rule, unless another is set.
#[derive(Clone)]
pub struct Shogi {
    pub(crate) board: Board,
    pub(crate) setup: Setup,
    pub(crate) placements: Placements,
    pub(crate) history: History,
    ply: usize,
    pub(crate) ply_limit: usize,
    entering_king_rule: EnteringKingRule,
}

/// What a move changed.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// The move with the piece that made it and the piece that it took, or `None` for a null move.
    pub(crate) step: Option<Step>,
    /// The old and the new placement of the moved piece, and then of the captured one.
    pub(crate) changes: [(Placement, Placement); 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) mv: Move,
    pub(crate) moved: Piece,
    pub(crate) captured: Option<Piece>,
}

/// The legal moves of a position.
pub struct Moves(std::vec::IntoIter<Move>);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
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
        self.mv.landed(self.moved)
    }
}

impl Shogi {
    /// The piece on `square`.
    #[inline]
    pub fn on(&self, square: Square) -> Option<Piece> {
        self.setup.on(square)
    }

    /// The square of a side's king. A problem may lack one.
    #[inline]
    pub fn king(&self, side: Side) -> Option<Square> {
        self.board.king(side)
    }

    /// The same game under another rule for entering kings.
    #[must_use]
    pub fn with_entering_king_rule(self, entering_king_rule: EnteringKingRule) -> Shogi {
        Shogi { entering_king_rule, ..self }
    }

    /// The same game, but drawn once [`Game::ply`] is `ply_limit`, unless that ply has mated.
    #[must_use]
    pub fn with_ply_limit(self, ply_limit: usize) -> Shogi {
        Shogi { ply_limit, ..self }
    }

    /// Whether the side to move may declare a win by its [`EnteringKingRule`].
    #[inline]
    pub fn can_declare(&self) -> bool {
        self.entering_king_rule.allows_declaration(&self.setup, &self.board)
            && self.checkers().is_empty()
    }

    /// The result for the side to move, if an entering king has decided the game.
    #[inline(always)]
    pub(crate) fn result_of_entering(&self) -> Option<Score> {
        if self.entering_king_rule.is_won_by_try(!self.side(), &self.board) {
            return Some(-Score::MATE);
        }
        self.can_declare().then_some(Score::MATE)
    }

    /// The result for the side to move, if the position has now occurred more than `times` times.
    pub(crate) fn repetition(&self, times: usize) -> Option<Score> {
        self.history.repetition(times)
    }

    /// The piece that the legal move `mv` moves or drops.
    #[inline(always)]
    pub fn mover_of(&self, mv: Move) -> Piece {
        let dropped = || Piece::new(self.setup.side, mv.dropped().unwrap_or(Kind::Pawn));
        mv.from().and_then(|from| self.on(from)).unwrap_or_else(dropped)
    }

    /// The pieces that give check to the side to move.
    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.history.now().checkers
    }

    /// The pieces that alone shield the king of `side` from a slider.
    #[inline(always)]
    pub(crate) fn shields(&self, side: Side) -> Bitboard {
        self.history.now().shields[side.index()]
    }

    /// Passes the turn, which a side in check must not.
    #[inline]
    pub(crate) fn pass(&mut self) -> Played {
        self.setup.side = !self.setup.side;
        let (now, hand) = (*self.history.now(), packed_hand(&self.setup));
        self.history.push(Visit {
            board_key: now.board_key ^ WHITE_TO_MOVE,
            hand,
            target: None,
            ..now
        });
        Played { step: None, changes: [Played::UNCHANGED; 2] }
    }

    #[inline(always)]
    fn held(&mut self, piece: Piece) -> &mut u8 {
        &mut self.setup.hands[piece.side().index()][piece.kind().index()]
    }

    /// Takes `piece` from its square or from its hand, and gives the placement that it had.
    #[inline(always)]
    fn lift(&mut self, piece: Piece, from: Option<Square>) -> Placement {
        if let Some(square) = from {
            self.setup.put(square, None);
            self.board.lift(piece, square);
            return Placement::on_board(piece, square);
        }
        *self.held(piece) -= 1;
        Placement::in_hand(piece.side(), piece.kind(), *self.held(piece))
    }

    /// The inverse of [`Shogi::lift`].
    #[inline(always)]
    fn place(&mut self, piece: Piece, to: Option<Square>) -> Placement {
        if let Some(square) = to {
            self.setup.put(square, Some(piece));
            self.board.put(piece, square);
            return Placement::on_board(piece, square);
        }
        *self.held(piece) += 1;
        Placement::in_hand(piece.side(), piece.kind(), *self.held(piece) - 1)
    }

    #[inline(always)]
    pub(crate) fn step(&self, mv: Move) -> Step {
        Step { mv, moved: self.mover_of(mv), captured: self.on(mv.to()) }
    }

    /// What the board and what the hands add to the key after `step`.
    #[inline(always)]
    pub(crate) fn keys_after(&self, step: Step) -> (u64, u64) {
        let (side, to) = (self.side(), step.mv.to().index());
        let Visit { mut board_key, mut hands_key, .. } = *self.history.now();
        let held = |kind| self.setup.in_hand(side, kind);
        if let Some(captured) = step.captured {
            let kind = captured.kind().unpromoted();
            board_key ^= zobrist(captured, to);
            hands_key ^= zobrist_in_hand(side, kind, held(kind));
        }
        match step.mv.from() {
            Some(from) => board_key ^= zobrist(step.moved, from.index()),
            None => {
                hands_key ^= zobrist_in_hand(side, step.moved.kind(), held(step.moved.kind()) - 1)
            }
        }
        (board_key ^ zobrist(step.landed(), to) ^ WHITE_TO_MOVE, hands_key)
    }
}

/// The counts of the hand of `side`, by [`Kind::index`].
#[inline(always)]
pub(crate) fn hand_of(setup: &Setup, side: Side) -> [u8; 8] {
    let mut counts = [0; 8];
    counts[..7].copy_from_slice(&setup.hands[side.index()]);
    counts
}

#[inline(always)]
fn packed_hand(setup: &Setup) -> u64 {
    u64::from_le_bytes(hand_of(setup, setup.side))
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
        let board = Board::of(&setup);
        let visit = Visit {
            board_key: keys::of_board(&setup),
            hand: packed_hand(&setup),
            hands_key: keys::of_hands(&setup),
            checkers: board.checkers(setup.side),
            shields: Side::BOTH.map(|side| board.checkers_and_shields(side).1),
            target: None,
        };
        Shogi {
            board,
            setup,
            placements: Placements::of(&setup),
            history: History::new(visit),
            ply: 0,
            ply_limit: usize::MAX,
            entering_king_rule: EnteringKingRule::default(),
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

    fn moves(&self) -> Moves {
        let mut moves = Vec::with_capacity(256);
        self.visit_moves(Declining::All, |mv| moves.push(mv));
        Moves(moves.into_iter())
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Played {
        let (side, from, to) = (self.side(), mv.from(), mv.to());
        let step = self.step(mv);
        let (board_key, hands_key) = self.keys_after(step);
        let mut changes = [Played::UNCHANGED; 2];

        if let Some(captured) = step.captured {
            changes[1] = (self.lift(captured, Some(to)), self.place(in_hand(captured), None));
            self.placements.replace(changes[1].0, changes[1].1);
        }
        changes[0] = (self.lift(step.moved, from), self.place(step.landed(), Some(to)));
        self.placements.replace(changes[0].0, changes[0].1);

        // Of the pieces that do not slide, only the one that has moved can give check.
        let (mut checkers, theirs) = self.board.checkers_and_shields(!side);
        if let Some(king) = self.board.king(!side) {
            let close = reach(Piece::new(side, Kind::King), king)
                | reach(Piece::new(!side, Kind::Knight), king);
            checkers |=
                reach(Piece::new(!side, step.landed().kind()), king) & close & Bitboard::of(to);
        }
        let mut shields = [theirs; 2];
        shields[side.index()] = self.board.checkers_and_shields(side).1;

        (self.setup.side, self.ply) = (!side, self.ply + 1);
        let (hand, target) = (packed_hand(&self.setup), Some(to));
        self.history.push(Visit { board_key, hand, hands_key, checkers, shields, target });
        Played { step: Some(step), changes }
    }

    #[inline]
    fn undo(&mut self, played: Played) {
        if let Some(step @ Step { mv, moved, captured }) = played.step {
            let [(from, to), (taken, held)] = played.changes;
            self.lift(step.landed(), Some(mv.to()));
            self.place(moved, mv.from());
            self.placements.replace(to, from);
            if let Some(captured) = captured {
                self.lift(in_hand(captured), None);
                self.place(captured, Some(mv.to()));
                self.placements.replace(held, taken);
            }
            self.ply -= 1;
        }
        self.history.pop();
        self.setup.side = !self.setup.side;
    }

    fn outcome(&self) -> Option<Score> {
        let stuck = || (self.moves().len() == 0).then_some(-Score::MATE);
        let too_long = || (self.ply >= self.ply_limit).then_some(Score::ZERO);
        self.repetition(3).or_else(|| self.result_of_entering()).or_else(stuck).or_else(too_long)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.history.now().board_key ^ self.history.now().hands_key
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
