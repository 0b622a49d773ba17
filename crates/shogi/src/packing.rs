//! A position in 36 bytes, for datasets.
//!
//! Eleven bytes have a bit for each occupied square and one for White's turn. Five bits follow for
//! each piece: those on the board, those in hand, and zeros for any that the position lacks.

use kifuforge_game::{NotationError, Side};

use crate::setup::ALL_SQUARES;
use crate::{Kind, Piece, Setup, Square};

pub(crate) const LEN: usize = SQUARE_BYTES + 25;
const SQUARE_BYTES: usize = 11;
const PIECES: usize = 40;

pub(crate) fn pack(setup: &Setup, bytes: &mut [u8]) {
    let squares = setup.occupied() | (setup.side.index() as u128) << Square::COUNT;
    bytes[..SQUARE_BYTES].copy_from_slice(&squares.to_le_bytes()[..SQUARE_BYTES]);

    // Each code is written, and only a piece's is kept: a branch here could not be predicted.
    let (mut codes, mut count) = ([0; 64], 0);
    for code in setup.codes() {
        codes[count % 64] = code;
        count += usize::from(code != 0);
    }
    for side in Side::BOTH {
        for kind in Kind::IN_HAND {
            let rest = &mut codes[count..][..Kind::Pawn.in_a_set().into()];
            rest.fill(Piece::new(side, kind).code());
            count += usize::from(setup.in_hand(side, kind));
        }
    }
    codes[count..][..PIECES - count].fill(0);
    for (group, eight) in bytes[SQUARE_BYTES..].chunks_exact_mut(5).zip(codes.as_chunks::<8>().0) {
        let bits = eight.iter().rfold(0, |bits, &code| bits << 5 | u64::from(code));
        group.copy_from_slice(&bits.to_le_bytes()[..5]);
    }
}

pub(crate) fn unpack(bytes: &[u8]) -> Result<Setup, NotationError> {
    let damaged = || NotationError::new("its pieces do not match its squares");
    let bytes: &[u8; LEN] = bytes.try_into().map_err(|_| damaged())?;
    let mut squares = [0; 16];
    squares[..SQUARE_BYTES].copy_from_slice(&bytes[..SQUARE_BYTES]);
    let squares = u128::from_le_bytes(squares);
    let side = *Side::BOTH.get((squares >> Square::COUNT) as usize).ok_or_else(damaged)?;

    let mut codes = [0; PIECES];
    let groups = bytes[SQUARE_BYTES..].as_chunks().0;
    for (eight, &[a, b, c, d, e]) in codes.as_chunks_mut::<8>().0.iter_mut().zip(groups) {
        let bits = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
        *eight = std::array::from_fn(|place| (bits >> (5 * place)) as u8 & 31);
    }
    let (occupied, mut setup) = (squares & ALL_SQUARES, Setup { side, ..Setup::EMPTY });
    let (on_board, held) =
        codes.split_at_checked(occupied.count_ones() as usize).ok_or_else(damaged)?;
    let is_piece = |code: u8| (1..=14).contains(&(code & 15));
    if !on_board.iter().fold(true, |all, &code| all & is_piece(code)) {
        return Err(damaged());
    }
    let mut left = occupied;
    for &code in on_board {
        setup.board[left.trailing_zeros() as usize] = Piece::from_code(code);
        left &= left - 1;
    }
    for &code in held.iter().take_while(|&&code| code != 0) {
        let piece = Piece::from_code(code).filter(|_| is_piece(code)).ok_or_else(damaged)?;
        setup.give(piece.side(), piece.kind(), 1)?;
    }
    Ok(setup)
}
