//! To and from the types of `rsshogi`, which numbers squares, pieces and moves as this crate does.

use kifuforge_game::Side;
use rsshogi::board::{BoardArray, PositionState, position_from_position_state};
use rsshogi::types::{self, Color, EnteringKingRule, Hand, HandPiece};

use crate::{Move, Piece, Setup, Square};

pub(crate) type Board = rsshogi::board::Position;

pub(crate) fn board(setup: &Setup) -> Board {
    let mut pieces = BoardArray::empty();
    for (place, piece) in setup.pieces() {
        pieces.set(square(place), types::Piece::new(piece.code() as i8));
    }
    let hand = |counts: [u8; 7]| {
        let mut hand = Hand::ZERO;
        (0..).zip(counts).for_each(|(kind, count)| hand.add(HandPiece::new(kind), count.into()));
        hand
    };
    let (hands, side_to_move) = (setup.hands.map(hand), color(setup.side));
    let state = PositionState { board: pieces, hands, side_to_move, ply: 1 };
    let mut board = position_from_position_state(&state);
    board.set_entering_king_rule(EnteringKingRule::Point27);
    board
}

#[inline]
pub(crate) fn color(side: Side) -> Color {
    if side == Side::Black { Color::BLACK } else { Color::WHITE }
}

#[inline]
pub(crate) fn square(square: Square) -> types::Square {
    types::Square::new(square.0 as i8)
}

#[inline]
pub(crate) fn mv(mv: Move) -> types::Move {
    types::Move::from_raw(mv.0)
}

#[inline]
pub(crate) fn our_move(mv: types::Move) -> Move {
    Move(mv.raw())
}

#[inline]
pub(crate) fn our_piece(piece: types::Piece) -> Option<Piece> {
    Piece::from_code(piece.raw() as u8)
}
