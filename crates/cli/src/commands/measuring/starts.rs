//! The openings that a match is played from.

use std::path::Path;

use anyhow::{Context, Result};
use kifuforge_arena::Openings;
use kifuforge_game::{Record, Recorder};

use crate::games::Kit;
use crate::output::{count, warn};

/// No more random openings are drawn than this, however long a match may become.
const MOST_RANDOM: u64 = 20_000;

/// Short enough to leave a game to play, even the shortest of games.
pub(super) fn default_plies<K: Kit>() -> usize {
    (K::PLIES_PER_PHASE + 1).min(8)
}

/// The openings in `file`, else the game's embedded ones, else random ones for so many games.
pub(crate) fn openings<K: Kit>(file: Option<&Path>, games: u64, seed: u64) -> Result<Openings<K>> {
    let Some(file) = file else {
        let wanted = games.div_ceil(2).min(MOST_RANDOM) as usize;
        return Ok(Openings::random(wanted, default_plies::<K>(), seed));
    };
    let text = String::from_utf8(kifuforge_store::read(file)?)?;
    let records: Result<Vec<_>> = text.split_whitespace().map(transcript).collect();
    let openings = Openings::new(records.with_context(|| file.display().to_string())?);
    for (left_out, reason) in [
        (openings.repeated(), "end in the position of an earlier one, or in its mirror image"),
        (openings.finished(), "are finished games"),
    ] {
        if left_out > 0 {
            warn(format!(
                "{}: left out {} openings that {reason}",
                file.display(),
                count(left_out)
            ));
        }
    }
    Ok(openings)
}

fn transcript<K: Kit>(line: &str) -> Result<Record<K>> {
    let mut history = Recorder::default();
    for mv in line.as_bytes().chunks(2) {
        history.play(str::from_utf8(mv)?.parse()?)?;
    }
    Ok(history.finish(None))
}
