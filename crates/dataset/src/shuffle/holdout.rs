//! Which scored positions are held out of training.

use std::ops::Range;

use kifuforge_game::Game;
use kifuforge_store::FileError;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::ScoredPositions;

/// More held-out positions than this would cost time and add no precision that matters.
const MOST: u64 = 200_000;

/// Blocks are this long, unless that would make fewer than [`FEWEST_BLOCKS`] of them.
const BLOCK: u64 = 256;
const FEWEST_BLOCKS: u64 = 64;

/// How far the end of a game is looked for.
const LONGEST_GAME: u64 = 512;

/// Blocks of neighbours that make up about a `share` of the positions, in ascending order.
///
/// They are spread evenly, so that an input that is sorted by phase has all its phases in them.
/// They begin and end between games, where the order of the positions shows any.
pub(super) fn blocks<G: Game>(
    positions: &ScoredPositions<G>,
    share: f64,
    seed: u64,
) -> Result<Vec<Range<u64>>, FileError> {
    let all = positions.len();
    if share == 0.0 || all < 2 {
        return Ok(Vec::new());
    }
    let wanted = ((all as f64 * share).round() as u64).clamp(1, MOST.min(all - 1));
    let count = wanted.div_ceil(BLOCK).max(FEWEST_BLOCKS).min(wanted);
    let (mut random, mut blocks, mut held) = (ChaCha8Rng::seed_from_u64(seed), Vec::new(), 0);
    for block in 0..count {
        // A block that grew to the end of its game is made up for by the next ones.
        let length = (wanted * (block + 1) / count).saturating_sub(held);
        if length == 0 {
            continue;
        }
        let slack = (all / count).saturating_sub(length);
        let drawn = all * block / count + random.next_u64() % (slack + 1);
        let earliest = blocks.last().map_or(0, |last: &Range<u64>| last.end);
        let start = next_game(positions, drawn.max(earliest))?;
        let end = next_game(positions, all.min(start + length))?;
        if start < end && held + end - start < all {
            held += end - start;
            blocks.push(start..end);
        }
    }
    Ok(blocks)
}

/// The first index from `index` on whose position is not of one game with the one before it.
fn next_game<G: Game>(positions: &ScoredPositions<G>, index: u64) -> Result<u64, FileError> {
    let Some(before) = index.checked_sub(1) else { return Ok(0) };
    let ahead = positions.read(before..index + LONGEST_GAME)?;
    let of_one_game = ahead.array_windows().take_while(|[one, next]| next.shares_game_with(one));
    Ok(index + of_one_game.count() as u64)
}
