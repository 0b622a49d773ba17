//! The lengths of the parts of a file, in bytes.

pub(super) const HEADER_LEN: usize = 16;
/// The event, the two players and the two scores, which come before a game's moves.
pub(super) const FACTS_LEN: usize = 8;
pub(super) const GAME_LEN: usize = FACTS_LEN + 60;
pub(super) const LARGE_BOARD_GAME_LEN: usize = FACTS_LEN + 96;
