//! Why a move is against the rules, in words that follow the move.

use kifuforge_game::Game;

use crate::{Kind, Move, Piece, Shogi, Square, native};

/// No real game is nearly this long, and the move generator counts plies in 16 bits.
const MAX_PLIES: usize = 10_000;

impl Shogi {
    #[inline]
    pub(crate) fn refusal(&self, mv: Move) -> Option<&'static str> {
        if self.ply() >= MAX_PLIES {
            return Some("comes after 10,000 plies, which is the limit");
        }
        let plain = match mv.dropped() {
            Some(kind) => self.fault_of_drop(kind, mv.to()),
            None => self.fault_of_step(mv),
        };
        plain
            .or_else(|| (!self.native.is_legal_move(native::mv(mv))).then(|| self.subtle_fault(mv)))
    }

    fn fault_of_drop(&self, kind: Kind, to: Square) -> Option<&'static str> {
        let side = self.side();
        let pawn = Some(Piece::new(side, Kind::Pawn));
        let mut file = (1..=9).filter_map(|rank| Square::new(to.file(), rank));
        Some(if self.setup.in_hand(side, kind) == 0 {
            "drops a piece that is not in hand"
        } else if self.on(to).is_some() {
            "drops on an occupied square"
        } else if to.rank_for(side) <= kind.dead_ranks() {
            "drops a piece where it could never move"
        } else if kind == Kind::Pawn && file.any(|square| self.on(square) == pawn) {
            "drops a second pawn on a file"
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
        } else if mv.promotes() && !(is_in_zone && piece.kind().promoted().is_some()) {
            "promotes, which is not allowed there or for that piece"
        } else if !mv.promotes() && to.rank_for(side) <= piece.kind().dead_ranks() {
            "must promote, or the piece could never move"
        } else {
            return None;
        })
    }

    #[cold]
    fn subtle_fault(&self, mv: Move) -> &'static str {
        let reaches = |from| {
            self.native
                .attackers_to(native::square(mv.to()), self.native.pieces())
                .test(native::square(from))
        };
        match mv.from() {
            Some(from) if !reaches(from) => "is no move of that piece",
            None if !self.native.is_in_check() => "mates by dropping a pawn",
            _ => "leaves the king in check",
        }
    }
}
