//! The Zobrist hash of a position. Books store it, so it must never change.

use kifuforge_game::Side;

use crate::{Kind, Piece, Setup, Square};

/// What it adds to the key that White is to move.
pub(crate) const WHITE_TO_MOVE: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a piece adds to the key, on a square or as the nth in a hand from 81 on.
#[inline]
pub(crate) fn zobrist(piece: Piece, place: usize) -> u64 {
    let mut bits = (u64::from(piece.code()) << 8 | place as u64).wrapping_mul(WHITE_TO_MOVE);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
pub(crate) fn zobrist_in_hand(side: Side, kind: Kind, before: u8) -> u64 {
    zobrist(Piece::new(side, kind), Square::COUNT + usize::from(before))
}

/// What the board and the side to move add to the key.
pub(crate) fn of_board(setup: &Setup) -> u64 {
    let turn = if setup.side == Side::White { WHITE_TO_MOVE } else { 0 };
    setup.pieces().fold(turn, |key, (square, piece)| key ^ zobrist(piece, square.index()))
}

pub(crate) fn of_hands(setup: &Setup) -> u64 {
    let mut key = 0;
    for side in Side::BOTH {
        for kind in Kind::IN_HAND {
            (0..setup.in_hand(side, kind)).for_each(|n| key ^= zobrist_in_hand(side, kind, n));
        }
    }
    key
}
