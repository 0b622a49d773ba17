//! A position in 36 bytes, for datasets.
//!
//! Eleven bytes have a bit for each occupied square and one for White's turn. Five bits follow for
//! each piece: those on the board, those in hand, and zeros for any that the position lacks.

use kifuforge_game::{NotationError, Side};

use crate::{Kind, Piece, Setup, Square};

pub(crate) const LEN: usize = SQUARE_BYTES + 25;
const SQUARE_BYTES: usize = 11;

pub(crate) fn pack(setup: &Setup, bytes: &mut [u8]) {
    let occupied: u128 = setup.pieces().map(|(square, _)| 1 << square.index()).sum();
    let squares = occupied | (setup.side.index() as u128) << Square::COUNT;
    bytes[..SQUARE_BYTES].copy_from_slice(&squares.to_le_bytes()[..SQUARE_BYTES]);

    let held = Side::BOTH.into_iter().flat_map(|side| {
        let copies =
            move |kind| (0..setup.in_hand(side, kind)).map(move |_| Piece::new(side, kind));
        Kind::IN_HAND.into_iter().flat_map(copies)
    });
    let mut pieces = setup.pieces().map(|(_, piece)| piece).chain(held);
    for group in bytes[SQUARE_BYTES..].chunks_exact_mut(5) {
        let eight = (0..8).zip(pieces.by_ref());
        let codes: u64 = eight.map(|(place, piece)| u64::from(piece.code()) << (5 * place)).sum();
        group.copy_from_slice(&codes.to_le_bytes()[..5]);
    }
}

pub(crate) fn unpack(bytes: &[u8]) -> Result<Setup, NotationError> {
    let damaged = || NotationError::new("its pieces do not match its squares");
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, &byte| sum << 8 | u128::from(byte));
    let (squares, groups) = bytes.split_at_checked(SQUARE_BYTES).ok_or_else(damaged)?;
    let squares = number(squares);
    let side = *Side::BOTH.get((squares >> Square::COUNT) as usize).ok_or_else(damaged)?;

    let mut setup = Setup { side, ..Setup::EMPTY };
    let mut occupied = Square::all().filter(|square| squares >> square.index() & 1 == 1);
    let eight = |codes: u128| (0..8).map(move |place| (codes >> (5 * place)) as u8 & 31);
    for code in groups.chunks_exact(5).map(number).flat_map(eight).take_while(|&code| code != 0) {
        let piece = Piece::from_code(code).filter(|_| (1..=14).contains(&(code & 15)));
        let piece = piece.ok_or_else(damaged)?;
        match occupied.next() {
            Some(square) => _ = setup.put(square, Some(piece)),
            None => setup.give(piece.side(), piece.kind(), 1)?,
        }
    }
    if occupied.next().is_some() { Err(damaged()) } else { Ok(setup) }
}
