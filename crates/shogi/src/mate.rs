//! Finds a mate in one, if there is any, without playing a move.

use kifuforge_game::Game;

use crate::Kind::{King, Lance, Pawn};
use crate::board::{Bitboard, attacks, reach};
use crate::generation::Declining;
use crate::{Move, Piece, Shogi, Square};

impl Shogi {
    pub(crate) fn mate_in_one(&self) -> Option<Move> {
        let (side, board) = (self.side(), &self.board);
        let king = board.king(!side)?;
        let (own, occupied) = (board.side(side), board.occupied() ^ Bitboard::of(king));

        // What the mover attacks now, with lines that go on through the king.
        let sliders = (board.majors() | board.kind(Lance)) & own;
        let near = own & !board.kind(Pawn) & !sliders & Bitboard::near(king);
        let attacks_from = |from| self.on(from).map(|piece| attacks(piece, from, occupied));
        let reach_from = |from| self.on(from).map(|piece| reach(piece, from));
        let lines = sliders.filter_map(attacks_from).fold(Bitboard::EMPTY, |all, one| all | one);
        let pawns = board.kind(Pawn) & own;
        let attacked =
            near.filter_map(reach_from).fold(lines | pawns.ahead(side), |all, one| all | one);

        // A mate must take away each square that the king can now go to. A piece that opens no line
        // has to attack them all itself.
        let around = reach(Piece::new(side, King), king);
        let flights = around & !board.side(!side) & !attacked;
        let covers = |piece, to: Square, occupied| !flights.meets(!attacks(piece, to, occupied));

        let mut mate = None;
        let unguarded = around & !attacked;
        let drop_checks = |piece: Piece| match piece.kind() {
            Pawn => Bitboard::EMPTY,
            _ => board.check_squares(piece) & !unguarded,
        };
        self.visit_drops(drop_checks, |mv| {
            if mate.is_none() && covers(self.mover_of(mv), mv.to(), occupied) && self.mates(mv) {
                mate = Some(mv);
            }
        });
        if mate.is_some() {
            return mate;
        }

        // A check comes from a line through the king or from a knight's square, or is discovered.
        let shields = board.shields(!side) & own;
        let wanted = |piece: Piece, from| {
            let promoted = piece.kind().promoted().map(|kind| Piece::new(!side, kind));
            let by_promotion = promoted.map_or(Bitboard::EMPTY, |piece| reach(piece, king));
            let direct = reach(Piece::new(!side, piece.kind()), king) | by_promotion;
            if shields.has(from) { Bitboard::ALL } else { direct }
        };
        let movers = sliders | near | shields | pawns & around.ahead(!side);
        self.visit_steps(movers, wanted, Declining::Useful, |mv| {
            let is_tight = |from| {
                let piece = mv.landed(self.mover_of(mv));
                lines.has(from) || covers(piece, mv.to(), occupied ^ Bitboard::of(from))
            };
            if mate.is_none() && mv.from().is_some_and(is_tight) && self.mates(mv) {
                mate = Some(mv);
            }
        });
        mate
    }

    /// Whether the legal move `mv` mates.
    #[inline(never)]
    fn mates(&self, mv: Move) -> bool {
        let checkers = self.checkers_after(mv);
        if checkers.is_empty() {
            return false;
        }
        let (mut after, piece, defender) = (self.board, self.mover_of(mv), !self.side());
        mv.from().inspect(|&from| after.lift(piece, from));
        self.on(mv.to()).inspect(|&captured| after.lift(captured, mv.to()));
        after.put(mv.landed(piece), mv.to());
        after.is_mated(defender, checkers, &self.setup.hands[defender.index()])
    }
}
