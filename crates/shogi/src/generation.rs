//! Generates legal moves.
//!
//! Seeded games and trainings depend on their order, so it must never change: by kind, origin and
//! target, a promotion before the same move without it, and then the drops.

use kifuforge_game::Game;

use crate::Kind::{self, *};
use crate::board::{Bitboard, attacks, between, ray_through};
use crate::{Move, Piece, Shogi, Square};

const DROP_ORDER: [Kind; 7] = [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook];

/// Which moves that decline a promotion are generated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Declining {
    All,
    /// Not those that give up moves for nothing. They only ever help to avoid a pawn-drop mate.
    Useful,
}

impl Shogi {
    /// Visits every move.
    #[inline(always)]
    pub(crate) fn visit_moves(&self, declining: Declining, mut visit: impl FnMut(Move)) {
        self.visit_steps(Bitboard::ALL, |_, _| Bitboard::ALL, declining, &mut visit);
        self.visit_drops(|_| Bitboard::ALL, visit);
    }

    /// Visits the captures and the promotions of pawns.
    #[inline(always)]
    pub(crate) fn visit_captures(&self, visit: impl FnMut(Move)) {
        let side = self.side();
        let prey = self.board.side(!side);
        let of_pawns = prey | Bitboard::zone(side);
        let movers = !self.board.kind(Pawn) | of_pawns.ahead(!side);
        let wanted = |piece: Piece, _| if piece.kind() == Pawn { of_pawns } else { prey };
        self.visit_steps(movers, wanted, Declining::Useful, visit);
    }

    /// Visits the checks, and with `gains` also the captures and promotions.
    #[inline(always)]
    pub(crate) fn visit_checks(
        &self,
        gains: bool,
        declining: Declining,
        mut visit: impl FnMut(Move),
    ) {
        let (side, board) = (self.side(), &self.board);
        let (shields, zone) = (board.shields(!side), Bitboard::zone(side));
        let prey = if gains { board.side(!side) } else { Bitboard::EMPTY };
        let of_pawns = prey | zone | board.check_squares(Piece::new(side, Pawn));
        let movers = !board.kind(Pawn) | of_pawns.ahead(!side) | shields;
        let wanted = |piece: Piece, from| {
            let by_promotion = piece.kind().promoted().map_or(Bitboard::EMPTY, |kind| {
                let allowed = if zone.has(from) { Bitboard::ALL } else { zone };
                if gains { allowed } else { allowed & board.check_squares(Piece::new(side, kind)) }
            });
            let direct = prey | by_promotion | board.check_squares(piece);
            if shields.has(from) { Bitboard::ALL } else { direct }
        };
        self.visit_steps(movers, wanted, declining, |mv| {
            if gains && (mv.promotes() || prey.has(mv.to())) || self.is_check(mv) {
                visit(mv);
            }
        });
        self.visit_drops(|piece| board.check_squares(piece), visit);
    }

    /// Whether the legal move `mv` gives check.
    #[inline(always)]
    pub(crate) fn is_check(&self, mv: Move) -> bool {
        !self.checkers_after(mv).is_empty()
    }

    /// The pieces that give check after the legal move `mv`.
    #[inline(always)]
    pub(crate) fn checkers_after(&self, mv: Move) -> Bitboard {
        let (piece, to) = (mv.landed(self.mover_of(mv)), mv.to());
        let direct =
            if self.board.checks_from(piece, to) { Bitboard::of(to) } else { Bitboard::EMPTY };
        direct
            | mv.from()
                .map_or(Bitboard::EMPTY, |from| self.board.uncovered(!piece.side(), from, to))
    }

    /// Where any piece but the king must go to leave it out of check.
    #[inline(always)]
    pub(crate) fn answers(&self) -> Bitboard {
        match (self.board.king(self.side()), { self.checkers }.next()) {
            _ if self.checkers.has_several() => Bitboard::EMPTY,
            (Some(king), Some(checker)) => between(king, checker) | self.checkers,
            _ => Bitboard::ALL,
        }
    }

    /// Visits the moves of the pieces on `movers`, each to the squares that are `wanted` of it.
    #[inline(always)]
    pub(crate) fn visit_steps(
        &self,
        movers: Bitboard,
        wanted: impl Fn(Piece, Square) -> Bitboard,
        declining: Declining,
        mut visit: impl FnMut(Move),
    ) {
        let (side, board) = (self.side(), &self.board);
        let (own, occupied, zone) = (board.side(side), board.occupied(), Bitboard::zone(side));
        let (pinned, answers) = (board.shields(side), self.answers());
        for kind in Kind::ALL {
            let piece = Piece::new(side, kind);
            for from in board.kind(kind) & own & movers {
                let mut targets = attacks(piece, from, occupied) & !own & wanted(piece, from);
                if targets.is_empty() {
                    continue;
                }
                if kind == King {
                    let exposed = targets.filter(|&to| !board.is_safe(side, from, to));
                    exposed.for_each(|to| targets ^= Bitboard::of(to));
                } else if let Some(king) = board.king(side).filter(|_| pinned.has(from)) {
                    targets &= answers & ray_through(king, from);
                } else {
                    targets &= answers;
                }
                let promoting = match kind.promoted() {
                    None => Bitboard::EMPTY,
                    Some(_) if zone.has(from) => Bitboard::ALL,
                    Some(_) => zone,
                };
                let forced = match (declining, kind) {
                    (Declining::Useful, Pawn | Bishop | Rook) => promoting,
                    (Declining::Useful, Lance) => Bitboard::far_ranks(side, 2),
                    _ => Bitboard::far_ranks(side, kind.dead_ranks()),
                };
                for to in targets {
                    if promoting.has(to) {
                        visit(Move::of_step(from, to, true));
                    }
                    if !forced.has(to) {
                        visit(Move::of_step(from, to, false));
                    }
                }
            }
        }
    }

    /// Visits the drops of each piece in hand, on the squares that are `wanted` of it.
    #[inline(always)]
    pub(crate) fn visit_drops(
        &self,
        wanted: impl Fn(Piece) -> Bitboard,
        mut visit: impl FnMut(Move),
    ) {
        let (side, open) = (self.side(), self.answers() & !self.board.occupied());
        for kind in DROP_ORDER {
            if self.setup.in_hand(side, kind) > 0 {
                let piece = Piece::new(side, kind);
                for to in self.board.drop_squares(piece, open & wanted(piece)) {
                    visit(Move::of_drop(kind, to));
                }
            }
        }
    }
}
