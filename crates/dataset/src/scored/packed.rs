//! One scored position as bytes: the position, a byte of flags, its score, its result, its move
//! and its ply.

use kifuforge_game::{Game, Label, Score, ScoredPosition};
use kifuforge_store::FormatError;

use crate::packing::{Packer, Unpacked, Unpacker, out_of_range};

const HAS_LABEL: u8 = 1;
const IS_EXACT: u8 = 2;
const HAS_MOVE: u8 = 4;
const HAS_RESULT: u8 = 8;
const HAS_PLY: u8 = 16;

/// The bytes of each scored position. As all have the same, any can be found by its index.
pub(crate) const fn width<G: Game>() -> usize {
    G::PACKED_POSITION_LEN + 9
}

/// Appends `scored` to `bytes`, or else leaves them as they were.
pub(crate) fn pack<G: Game>(scored: &ScoredPosition<G>, bytes: &mut Vec<u8>) -> Unpacked<()> {
    let start = bytes.len();
    bytes.resize(start + G::PACKED_POSITION_LEN, 0);
    if !G::pack_position(scored.position, &mut bytes[start..]) {
        bytes.truncate(start);
        let (position, room) = (scored.position, G::PACKED_POSITION_LEN);
        return Err(FormatError::content(format!("{position} does not fit {room} bytes")));
    }
    let flag = |flag: u8, is_set: bool| if is_set { flag } else { 0 };
    bytes.push(
        flag(HAS_LABEL, scored.label.is_some())
            | flag(IS_EXACT, matches!(scored.label, Some(Label::Exact(_))))
            | flag(HAS_MOVE, scored.taught.is_some())
            | flag(HAS_RESULT, scored.result.is_some())
            | flag(HAS_PLY, scored.ply.is_some()),
    );
    Packer(bytes).score(scored.label.map_or(Score::ZERO, Label::score));
    Packer(bytes).score(scored.result.unwrap_or_default());
    bytes.extend(scored.taught.map_or(0, Into::<u16>::into).to_le_bytes());
    bytes.extend(scored.ply.unwrap_or(0).to_le_bytes());
    Ok(())
}

/// The inverse of [`pack`]. The position is a possible one, but the move may be illegal.
pub(crate) fn unpack<G: Game>(bytes: &[u8]) -> Unpacked<ScoredPosition<G>> {
    let (position, rest) = bytes.split_at(G::PACKED_POSITION_LEN);
    let position = G::unpack_position(position).map_err(FormatError::content)?;
    let from = &mut Unpacker(rest);
    let (flags, score, result) = (from.byte()?, from.score()?, from.score()?);
    if flags >= 2 * HAS_PLY {
        return Err(out_of_range("a flag"));
    }
    let has = |flag: u8| flags & flag != 0;
    let code = has(HAS_MOVE).then_some(u16::from_le_bytes([from.byte()?, from.byte()?]));
    let label = if has(IS_EXACT) { Label::Exact(score) } else { Label::Estimate(score) };

    let mut scored = ScoredPosition::new(position);
    scored.label = has(HAS_LABEL).then_some(label);
    scored.taught =
        code.map(G::Move::try_from).transpose().map_err(|_| out_of_range("the code of a move"))?;
    scored.result = has(HAS_RESULT).then_some(result);
    scored.ply = has(HAS_PLY).then_some(u16::from_le_bytes([from.byte()?, from.byte()?]));
    Ok(scored)
}

/// Fails unless `bytes` are a possible position with a legal move.
pub(super) fn check<G: Game>(bytes: &[u8]) -> Unpacked<()> {
    unpack::<G>(bytes)?.check().map_err(|cause| FormatError::content(format!("its move {cause}")))
}
