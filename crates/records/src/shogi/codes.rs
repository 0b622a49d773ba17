//! Pieces, squares and moves in the codes of CSA, which JKF shares.

use kifuforge_game::Side;
use kifuforge_shogi::{Kind, Square};

/// In the order of [`Kind::ALL`].
const NAMES: [&str; 14] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

pub(super) fn kind(name: &str) -> Option<Kind> {
    NAMES.iter().position(|known| *known == name).map(|place| Kind::ALL[place])
}

pub(super) fn name(kind: Kind) -> &'static str {
    NAMES[kind as usize - 1]
}

pub(super) fn sign(side: Side) -> char {
    if side == Side::Black { '+' } else { '-' }
}

/// The side that `text` begins with, and the rest.
pub(super) fn signed(text: &str) -> Option<(Side, &str)> {
    Side::BOTH.into_iter().find_map(|side| Some((side, text.strip_prefix(sign(side))?)))
}

/// Two digits: a square, or `None` for the hand.
fn place(text: &str) -> Option<Option<Square>> {
    match *text.as_bytes() {
        [b'0', b'0'] => Some(None),
        [file, rank] => Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0')).map(Some),
        _ => None,
    }
}

/// A place and a kind, as in `82HI`.
pub(super) fn placed(text: &str) -> Option<(Option<Square>, Kind)> {
    let (digits, name) = text.split_at_checked(2)?;
    place(digits).zip(kind(name))
}

/// A move without its sign, as in `8822UM`: from where, to where, and the piece afterwards.
pub(super) fn moved(text: &str) -> Option<(Option<Square>, Square, Kind)> {
    let (from, rest) = text.split_at_checked(2)?;
    let (to, kind) = placed(rest)?;
    Some((place(from)?, to?, kind))
}
