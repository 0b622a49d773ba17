use kifuforge_game::Side;

use super::attacks::{attacks, between, reach};
use super::bitboard::Bitboard;
use crate::Kind::{self, *};
use crate::{Piece, Setup, Square};

/// Where the pieces stand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Board {
    sides: [Bitboard; 2],
    /// By [`Kind::index`].
    kinds: [Bitboard; 14],
    /// All that move as golds do.
    golds: Bitboard,
    kings: [Option<Square>; 2],
}

impl Board {
    pub(crate) fn of(setup: &Setup) -> Board {
        let mut board = Board::default();
        setup.pieces().for_each(|(square, piece)| board.put(piece, square));
        board
    }

    /// Puts `piece` on an empty square. A king must first be lifted from its old one.
    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        self.lift(piece, square);
        if piece.kind() == King {
            self.kings[piece.side().index()] = Some(square);
        }
    }

    /// Takes `piece` from its square. A king must then be put on another.
    #[inline(always)]
    pub(crate) fn lift(&mut self, piece: Piece, square: Square) {
        let (bit, kind) = (Bitboard::of(square), piece.kind());
        self.sides[piece.side().index()] ^= bit;
        self.kinds[kind.index()] ^= bit;
        let is_gold =
            matches!(kind, Gold | PromotedPawn | PromotedLance | PromotedKnight | PromotedSilver);
        self.golds ^= if is_gold { bit } else { Bitboard::EMPTY };
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub(crate) fn side(&self, side: Side) -> Bitboard {
        self.sides[side.index()]
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind.index()]
    }

    /// The rooks and bishops, promoted or not.
    #[inline(always)]
    pub(crate) fn majors(&self) -> Bitboard {
        self.bishops() | self.rooks()
    }

    #[inline(always)]
    fn bishops(&self) -> Bitboard {
        self.kind(Bishop) | self.kind(Horse)
    }

    #[inline(always)]
    fn rooks(&self) -> Bitboard {
        self.kind(Rook) | self.kind(Dragon)
    }

    /// A problem may lack a king.
    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Option<Square> {
        self.kings[side.index()]
    }

    /// The pieces of `side` that attack `square`, if only the `occupied` squares block lines.
    #[inline(always)]
    pub(crate) fn attackers(&self, side: Side, square: Square, occupied: Bitboard) -> Bitboard {
        let mut attackers = self.steppers(side, square);
        for sniper in self.snipers(side, square) {
            if !between(square, sniper).meets(occupied) {
                attackers |= Bitboard::of(sniper);
            }
        }
        attackers
    }

    /// The pieces of `side` that attack `square` by a step or a jump.
    #[inline(always)]
    pub(crate) fn steppers(&self, side: Side, square: Square) -> Bitboard {
        // A piece attacks this square from where the other side's piece would attack from here.
        let from = |kind| reach(Piece::new(!side, kind), square);
        let crowned = self.kind(King) | self.kind(Horse) | self.kind(Dragon);
        let steppers = from(Pawn) & self.kind(Pawn)
            | from(Knight) & self.kind(Knight)
            | from(Silver) & (self.kind(Silver) | crowned)
            | from(Gold) & (self.golds | crowned);
        steppers & self.side(side)
    }

    /// The sliding pieces of `side` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, side: Side, square: Square) -> Bitboard {
        let from = |kind| reach(Piece::new(!side, kind), square);
        let snipers = from(Lance) & self.kind(Lance)
            | from(Bishop) & self.bishops()
            | from(Rook) & self.rooks();
        snipers & self.side(side)
    }

    /// The pieces that give check to the king of `side`.
    pub(crate) fn checkers(&self, side: Side) -> Bitboard {
        self.king(side).map_or(Bitboard::EMPTY, |king| self.attackers(!side, king, self.occupied()))
    }

    /// The sliders that give check to the king of `side`, and the pieces that alone shield it from
    /// one. Its own are pinned, and the others can give a discovered check.
    #[inline(always)]
    pub(crate) fn checkers_and_shields(&self, side: Side) -> (Bitboard, Bitboard) {
        let (mut checkers, mut shields) = (Bitboard::EMPTY, Bitboard::EMPTY);
        if let Some(king) = self.king(side) {
            for sniper in self.snipers(!side, king) {
                let blockers = between(king, sniper) & self.occupied();
                if blockers.is_empty() {
                    checkers |= Bitboard::of(sniper);
                } else if !blockers.has_several() {
                    shields |= blockers;
                }
            }
        }
        (checkers, shields)
    }

    /// The squares from which `piece` would give check.
    #[inline(always)]
    pub(crate) fn check_squares(&self, piece: Piece) -> Bitboard {
        let other = Piece::new(!piece.side(), piece.kind());
        let Some(king) = self.king(other.side()) else { return Bitboard::EMPTY };
        attacks(other, king, self.occupied())
    }

    /// Whether the king of `side` would be out of check after going `from` its square `to` another.
    #[inline]
    pub(crate) fn is_safe(&self, side: Side, from: Square, to: Square) -> bool {
        let occupied = self.occupied() ^ Bitboard::of(from);
        self.steppers(!side, to).is_empty()
            && self.snipers(!side, to).all(|sniper| between(to, sniper).meets(occupied))
    }

    /// Those of the empty `squares` on which the rules allow `piece` to be dropped.
    #[inline(always)]
    pub(crate) fn drop_squares(&self, piece: Piece, squares: Bitboard) -> Bitboard {
        let (side, kind) = (piece.side(), piece.kind());
        let mut squares = squares & !Bitboard::far_ranks(side, kind.dead_ranks());
        if kind == Pawn {
            squares &= !(self.kind(Pawn) & self.side(side)).files();
            if let Some(check) = (squares & self.check_squares(piece)).next()
                && self.mates_by_pawn_drop(piece, check)
            {
                squares ^= Bitboard::of(check);
            }
        }
        squares
    }

    #[inline(never)]
    fn mates_by_pawn_drop(&self, pawn: Piece, square: Square) -> bool {
        let mut after = *self;
        after.put(pawn, square);
        // Nothing can be dropped between a king and a pawn.
        after.is_mated(!pawn.side(), &[0; 7])
    }

    /// Whether `side`, which holds `hand`, is in check and has no answer.
    pub(crate) fn is_mated(&self, side: Side, hand: &[u8; 7]) -> bool {
        let mut checkers = self.checkers(side);
        let (Some(king), Some(checker)) = (self.king(side), checkers.next()) else { return false };
        let is_single = checkers.is_empty();
        let free = !(self.checkers_and_shields(side).1 | Bitboard::of(king));
        let is_reached = |square| self.attackers(side, square, self.occupied()).meets(free);
        let mut flights = reach(Piece::new(side, King), king) & !self.side(side);
        if is_single && is_reached(checker) || flights.any(|to| self.is_safe(side, king, to)) {
            return false;
        }
        let gap = between(king, checker);
        let can_drop = |kind: Kind| {
            hand[kind.index()] > 0 && !self.drop_squares(Piece::new(side, kind), gap).is_empty()
        };
        !is_single
            || gap.is_empty()
            || !(Kind::IN_HAND.into_iter().any(can_drop) || { gap }.any(is_reached))
    }
}
