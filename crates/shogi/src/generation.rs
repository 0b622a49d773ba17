//! Generates legal moves.
//!
//! Seeded games and trainings depend on their order, so it must never change: by kind, origin and
//! target, a promotion before the same move without it, and then the drops.

use kifuforge_game::{Game, Side};

use crate::Kind::{self, *};
use crate::board::{Bitboard, attacks, between, ray_through, reach};
use crate::{Move, Piece, Shogi, Square};

const DROP_ORDER: [Kind; 7] = [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook];

/// Which moves that decline a promotion are generated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Declining {
    All,
    /// Not those that give up moves for nothing. They only ever help to avoid a pawn-drop mate.
    Useful,
}

/// Only a closure that is an argument can have an attribute.
#[inline(always)]
fn inlined<F: Fn(Piece, Square) -> Bitboard>(closure: F) -> F {
    closure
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
        let wanted = inlined(
            #[inline(always)]
            |piece: Piece, _| if piece.kind() == Pawn { of_pawns } else { prey },
        );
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
        let (shields, zone) = (self.shields(!side), Bitboard::zone(side));
        let prey = if gains { board.side(!side) } else { Bitboard::EMPTY };
        let of_pawns = prey | zone | board.check_squares(Piece::new(side, Pawn));
        let movers = !board.kind(Pawn) | of_pawns.ahead(!side) | shields;
        let wanted = inlined(
            #[inline(always)]
            |piece: Piece, from| {
                let by_promotion = piece.kind().promoted().map_or(Bitboard::EMPTY, |kind| {
                    let allowed = if zone.has(from) { Bitboard::ALL } else { zone };
                    if gains {
                        allowed
                    } else {
                        allowed & board.check_squares(Piece::new(side, kind))
                    }
                });
                let direct = prey | by_promotion | board.check_squares(piece);
                if shields.has(from) { Bitboard::ALL } else { direct }
            },
        );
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
        let (piece, to, defender) = (mv.landed(self.mover_of(mv)), mv.to(), !self.side());
        let Some(king) = self.board.king(defender) else { return false };
        let is_in_reach = reach(Piece::new(defender, piece.kind()), king).has(to);
        is_in_reach && !between(king, to).meets(self.board.occupied())
            || matches!(mv.from(), Some(from) if self.uncovers(defender, from, to))
    }

    /// Whether the king of `side` loses a shield that goes `from` one square `to` another.
    #[inline(always)]
    pub(crate) fn uncovers(&self, side: Side, from: Square, to: Square) -> bool {
        self.shields(side).has(from)
            && self.board.king(side).is_some_and(|king| !ray_through(king, from).has(to))
    }

    /// Where any piece but the king must go to leave it out of check.
    #[inline(always)]
    pub(crate) fn answers(&self) -> Bitboard {
        let mut checkers = self.checkers();
        match (checkers.next(), self.board.king(self.side())) {
            (Some(checker), Some(king)) if checkers.is_empty() => {
                between(king, checker) | Bitboard::of(checker)
            }
            (Some(_), _) => Bitboard::EMPTY,
            _ => Bitboard::ALL,
        }
    }

    /// Visits the moves of the pieces on `movers`, each to the squares that are `wanted` of it.
    #[inline(always)]
    fn visit_steps(
        &self,
        movers: Bitboard,
        wanted: impl Fn(Piece, Square) -> Bitboard,
        declining: Declining,
        mut visit: impl FnMut(Move),
    ) {
        let (side, board) = (self.side(), &self.board);
        let (movers, occupied) = (movers & board.side(side), board.occupied());
        let answers = self.answers() & !board.side(side);
        // Each kind has code of its own, in which all that depends on the kind is constant.
        macro_rules! visit_kinds {
            ($open:expr => $($kind:ident)*) => {$(
                let piece = Piece::new(side, $kind);
                for from in board.kind($kind) & movers {
                    let targets = attacks(piece, from, occupied) & $open & wanted(piece, from);
                    if !targets.is_empty() {
                        self.visit_targets(piece, from, targets, declining, &mut visit);
                    }
                }
            )*};
        }
        visit_kinds!(answers => Pawn Lance Knight Silver Bishop Rook Gold);
        visit_kinds!(!board.side(side) => King);
        visit_kinds!(answers => PromotedPawn PromotedLance PromotedKnight PromotedSilver Horse Dragon);
    }

    /// Visits the moves of one piece to those of its `targets` that expose no king.
    #[inline(never)]
    pub(crate) fn visit_targets(
        &self,
        piece: Piece,
        from: Square,
        mut targets: Bitboard,
        declining: Declining,
        visit: &mut impl FnMut(Move),
    ) {
        let (side, kind, zone) = (piece.side(), piece.kind(), Bitboard::zone(piece.side()));
        if kind == King {
            let exposed = targets.filter(|&to| !self.board.is_safe(side, from, to));
            exposed.for_each(|to| targets ^= Bitboard::of(to));
        } else if self.shields(side).has(from)
            && let Some(king) = self.board.king(side)
        {
            targets &= ray_through(king, from);
        }
        let promoting = match kind < Gold {
            false => Bitboard::EMPTY,
            true if zone.has(from) => Bitboard::ALL,
            true => zone,
        };
        let forced = match (declining, kind) {
            (Declining::Useful, Pawn | Bishop | Rook) => promoting,
            (Declining::Useful, Lance) => Bitboard::far_ranks(side, 2),
            _ => Bitboard::far_ranks(side, kind.dead_ranks()),
        };
        for to in targets {
            if promoting.has(to) {
                visit(Move::of_step(from, to, true));
                if forced.has(to) {
                    continue;
                }
            }
            visit(Move::of_step(from, to, false));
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
