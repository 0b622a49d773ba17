use kifuforge_game::Side;

use super::attacks::{self, attacks, between, ray_through, reach};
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
        // A piece attacks this square from where the other side's piece would attack from here.
        let from = |kind| reach(Piece::new(!side, kind), square);
        let (crowned, rooks) =
            (self.kind(King) | self.kind(Horse) | self.kind(Dragon), self.rooks());
        let attackers = from(Pawn) & self.kind(Pawn)
            | from(Knight) & self.kind(Knight)
            | from(Silver) & (self.kind(Silver) | crowned)
            | from(Gold) & (self.golds | crowned)
            | attacks::diagonals(square, occupied) & self.bishops()
            | attacks::rank(square, occupied) & rooks
            | attacks::file(square, occupied) & (rooks | from(Lance) & self.kind(Lance));
        attackers & self.side(side)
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
    #[inline]
    pub(crate) fn checkers(&self, side: Side) -> Bitboard {
        self.king(side).map_or(Bitboard::EMPTY, |king| self.attackers(!side, king, self.occupied()))
    }

    /// The pieces that alone shield the king of `side` from a slider. Its own are pinned, and the
    /// others can give a discovered check.
    #[inline(always)]
    pub(crate) fn shields(&self, side: Side) -> Bitboard {
        let Some(king) = self.king(side) else { return Bitboard::EMPTY };
        let shields =
            self.snipers(!side, king).map(|sniper| between(king, sniper) & self.occupied());
        shields.filter(|shield| !shield.has_several()).fold(Bitboard::EMPTY, |all, one| all | one)
    }

    /// The slider that attacks the king of `side` once a piece has gone `from` a square `to` another.
    #[inline(always)]
    pub(crate) fn uncovered(&self, side: Side, from: Square, to: Square) -> Bitboard {
        let Some(king) = self.king(side) else { return Bitboard::EMPTY };
        let ray = ray_through(king, from);
        if ray.is_empty() || ray.has(to) {
            return Bitboard::EMPTY;
        }
        let others = self.occupied() & !Bitboard::of(from);
        let mut snipers = self.snipers(!side, king) & ray & others;
        snipers
            .find(|&sniper| !between(king, sniper).meets(others))
            .map_or(Bitboard::EMPTY, Bitboard::of)
    }

    /// Whether `piece` on `square` would give check.
    #[inline(always)]
    pub(crate) fn checks_from(&self, piece: Piece, square: Square) -> bool {
        self.king(!piece.side()).is_some_and(|king| {
            reach(piece, square).has(king) && !between(king, square).meets(self.occupied())
        })
    }

    /// The squares from which `piece` would give check.
    #[inline(always)]
    pub(crate) fn check_squares(&self, piece: Piece) -> Bitboard {
        let other = Piece::new(!piece.side(), piece.kind());
        self.king(other.side())
            .map_or(Bitboard::EMPTY, |king| attacks(other, king, self.occupied()))
    }

    /// Whether the king of `side` would be out of check after going `from` its square `to` another.
    #[inline]
    pub(crate) fn is_safe(&self, side: Side, from: Square, to: Square) -> bool {
        self.attackers(!side, to, self.occupied() ^ Bitboard::of(from)).is_empty()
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
        after.is_mated(!pawn.side(), Bitboard::of(square), &[0; 7])
    }

    /// Whether `side`, which holds `hand`, has no answer to the check of `checkers`.
    pub(crate) fn is_mated(&self, side: Side, mut checkers: Bitboard, hand: &[u8; 7]) -> bool {
        let (Some(king), Some(checker)) = (self.king(side), checkers.next()) else { return false };
        let is_single = checkers.is_empty();
        let free = !(self.shields(side) | Bitboard::of(king));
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
