//! Finds a mate in one, if there is any, without playing a move.

use kifuforge_game::Game;

use crate::Kind::{self, King, Lance, Pawn};
use crate::board::{Bitboard, attacks, reach};
use crate::generation::Declining;
use crate::{Move, Piece, Shogi};

impl Shogi {
    pub(crate) fn mate_in_one(&self) -> Option<Move> {
        let (side, board) = (self.side(), &self.board);
        let king = board.king(!side)?;
        let (own, around) = (board.side(side), reach(Piece::new(side, King), king));
        let (pawns, sliders) = (board.kind(Pawn) & own, (board.majors() | board.kind(Lance)) & own);
        let near = Bitboard::near(king) & own & !pawns;

        // What the mover attacks around the king, and the lines of its sliders that lead there.
        let (mut attacked, mut lines) = (pawns.ahead(side), Bitboard::EMPTY);
        let through_king = board.occupied() ^ Bitboard::of(king);
        for from in near | sliders {
            let piece = self.on(from)?;
            if reach(piece, from).meets(around) {
                let squares = attacks(piece, from, through_king);
                attacked |= squares;
                lines |= if sliders.has(from) { squares } else { Bitboard::EMPTY };
            }
        }

        // A piece that opens no line must attack the king and each square that it can now go to.
        // Two of those squares rule out nearly all moves.
        let mut flights = around & !board.side(!side) & !attacked;
        let (last, first) = (flights.highest().unwrap_or(king), flights.next().unwrap_or(king));
        let covering = |kind: Kind| {
            let other = Piece::new(!side, kind);
            reach(other, king) & reach(other, first) & reach(other, last)
        };

        let (answers, mut mate) = (self.answers(), None);
        let open = answers & !board.occupied() & !(around & !attacked);
        for kind in Kind::IN_HAND.into_iter().filter(|&kind| kind != Pawn) {
            let held = if self.setup.in_hand(side, kind) > 0 { open } else { Bitboard::EMPTY };
            for to in covering(kind) & held {
                if self.mates(Move::of_drop(kind, to)) {
                    return Some(Move::of_drop(kind, to));
                }
            }
        }

        let openers = (self.shields(!side) | lines) & own;
        for from in near | sliders | pawns & around.ahead(!side) | self.shields(!side) & own {
            let piece = self.on(from)?;
            let (kind, is_king) = (piece.kind(), piece.kind() == King);
            let wanted = match openers.has(from) {
                true => Bitboard::ALL,
                false => covering(kind) | covering(kind.promoted().unwrap_or(kind)),
            };
            let wanted = wanted & !own & if is_king { Bitboard::ALL } else { answers };
            if reach(piece, from).meets(wanted) {
                let targets = attacks(piece, from, board.occupied()) & wanted;
                let mut test = |mv| mate = mate.or_else(|| Some(mv).filter(|&mv| self.mates(mv)));
                self.visit_targets(piece, from, targets, Declining::Useful, &mut test);
            }
        }
        mate
    }

    /// Whether the legal move `mv` mates.
    #[inline(always)]
    fn mates(&self, mv: Move) -> bool {
        self.is_check(mv) && self.check_mates(mv)
    }

    fn check_mates(&self, mv: Move) -> bool {
        let (mut after, piece, defender) = (self.board, self.mover_of(mv), !self.side());
        mv.from().inspect(|&from| after.lift(piece, from));
        self.on(mv.to()).inspect(|&captured| after.lift(captured, mv.to()));
        after.put(mv.landed(piece), mv.to());
        after.is_mated(defender, &self.setup.hands[defender.index()])
    }
}
