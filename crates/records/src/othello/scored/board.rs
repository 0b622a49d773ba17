//! Boards and scores as files of positions have them, read quickly.

use kifuforge_game::{Score, Side};
use kifuforge_othello::Othello;

use crate::Fault;
use crate::othello::board;
use crate::positions::Cells;

pub(super) const MOST: Score = Othello::score(64);

pub(in crate::othello) const CELLS: Cells<Othello> = Cells { position, most: MOST };

/// The position of 64 squares, which the side may follow. Without any side, `X` is to move.
pub(super) fn position(text: &str, side: Option<Side>) -> Result<Othello, Fault> {
    if let Some([black, white]) = plain_discs(text) {
        return Ok(Othello::new(black, white, side.unwrap_or(Side::Black))?);
    }
    let (squares, rest) = board::leading_squares(text, usize::MAX);
    if let Some(sign) = rest.trim_start().chars().next().filter(|_| squares.len() < 64) {
        return Err(board::misspelled_at(squares.len(), sign));
    }
    let (_, after) = board::leading_squares(text, 64);
    let own = match board::leading_side(after.trim_start()) {
        _ if after.is_empty() && squares.len() == 64 => None,
        Some((own, "")) if after.starts_with(' ') || side.is_none() => Some(own),
        _ => {
            let count = text.chars().filter(|sign| !sign.is_whitespace()).count();
            return Err(Fault::malformed(format!("a board has 64 squares, but this has {count}")));
        }
    };
    match (own, side) {
        (Some(own), Some(side)) if own != side => {
            Err(Fault::malformed(format!("its side is {side}, but {own} is to move")))
        }
        _ => board::position(&squares[..64], own.or(side).unwrap_or(Side::Black)),
    }
}

/// Black's and White's discs, if `text` is just 64 of `X`, `O` and `-`.
fn plain_discs(text: &str) -> Option<[u64; 2]> {
    let squares: &[u8; 64] = text.as_bytes().try_into().ok()?;
    let of = |sign| squares.iter().rfold(0, |bits, &own| bits << 1 | u64::from(own == sign));
    let [black, white, empty] = [b'X', b'O', b'-'].map(of);
    (black | white | empty == u64::MAX).then_some([black, white])
}
