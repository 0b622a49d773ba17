//! Why a move is against the rules, in words that follow the move.

use kifuforge_game::Game;

use crate::board::{Bitboard, attacks};
use crate::{Kind, Move, Piece, Shogi, Square};

/// No real game is nearly this long.
const MAX_PLIES: usize = 10_000;

const EXPOSES_KING: &str = "leaves the king in check";

impl Shogi {
    #[inline]
    pub(crate) fn refusal(&self, mv: Move) -> Option<&'static str> {
        if self.ply() >= MAX_PLIES {
            return Some("comes after 10,000 plies, which is the limit");
        }
        match mv.dropped() {
            Some(kind) => self.fault_of_drop(kind, mv.to()),
            None => self.fault_of_step(mv),
        }
    }

    fn fault_of_drop(&self, kind: Kind, to: Square) -> Option<&'static str> {
        let side = self.side();
        let pawns = self.board.kind(Kind::Pawn) & self.board.side(side);
        Some(if self.setup.in_hand(side, kind) == 0 {
            "drops a piece that is not in hand"
        } else if self.on(to).is_some() {
            "drops on an occupied square"
        } else if to.rank_for(side) <= kind.dead_ranks() {
            "drops a piece where it could never move"
        } else if kind == Kind::Pawn && pawns.files().has(to) {
            "drops a second pawn on a file"
        } else if !self.answers().has(to) {
            EXPOSES_KING
        } else if self.board.drop_squares(Piece::new(side, kind), Bitboard::of(to)).is_empty() {
            "mates by dropping a pawn"
        } else {
            return None;
        })
    }

    fn fault_of_step(&self, mv: Move) -> Option<&'static str> {
        let (side, from, to) = (self.side(), mv.from()?, mv.to());
        let Some(piece) = self.on(from).filter(|piece| piece.side() == side) else {
            return Some("starts where the mover has no piece");
        };
        let is_in_zone = from.rank_for(side).min(to.rank_for(side)) <= 3;
        Some(if self.on(to).is_some_and(|other| other.side() == side) {
            "lands on a piece of the mover's own"
        } else if !attacks(piece, from, self.board.occupied()).has(to) {
            "is no move of that piece"
        } else if mv.promotes() && !(is_in_zone && piece.kind().promoted().is_some()) {
            "promotes, which is not allowed there or for that piece"
        } else if !mv.promotes() && to.rank_for(side) <= piece.kind().dead_ranks() {
            "must promote, or the piece could never move"
        } else if self.exposes_king(piece, from, to) {
            EXPOSES_KING
        } else {
            return None;
        })
    }

    #[inline]
    fn exposes_king(&self, piece: Piece, from: Square, to: Square) -> bool {
        if piece.kind() == Kind::King {
            return !self.board.is_safe(piece.side(), from, to);
        }
        !self.answers().has(to) || self.uncovers(piece.side(), from, to)
    }
}
