use crate::error::Result;
use crate::games::{GameName, Kit, with_game};
use crate::playing::set_up;

/// Counts the lines of play `depth` plies deep from `position`, or else from the standard start,
/// to test the move generator. A pass is a ply.
pub fn perft(game: GameName, position: Option<&str>, depth: u32) -> Result<u64> {
    with_game!(game, K => Ok((K::stages().perft)(set_up::<K>(position, "")?.game(), depth)))
}
