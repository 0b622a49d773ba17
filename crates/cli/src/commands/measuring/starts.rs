//! The openings that a match is played from.

use std::path::Path;

use anyhow::{Result, bail};
use kifuforge_arena::Openings;
use kifuforge_game::Game;
use kifuforge_records::Input;

use crate::games::Kit;
use crate::inputs;
use crate::output::{count, warn};

/// No more random openings are drawn than this, however long a match may become.
const MOST_RANDOM: u64 = 20_000;

/// Short enough to leave a game to play, even the shortest of games.
pub(super) fn default_plies<G: Game>() -> usize {
    (G::PLIES_PER_PHASE + 1).min(8)
}

/// The openings in `file`, else the game's embedded ones, else random ones for so many games.
pub(crate) fn openings<K: Kit>(file: Option<&Path>, games: u64, seed: u64) -> Result<Openings<K>> {
    match (file, K::OPENINGS) {
        (Some(file), _) => read(file),
        (None, Some(embedded)) => {
            let input = Input::bytes("the embedded openings", embedded.as_bytes());
            Ok(Openings::new(K::formats().read_all(input)?.games))
        }
        (None, None) => {
            let wanted = games.div_ceil(2).min(MOST_RANDOM) as usize;
            Ok(Openings::random(wanted, default_plies::<K>(), seed))
        }
    }
}

fn read<K: Kit>(path: &Path) -> Result<Openings<K>> {
    let mut lines = Vec::new();
    inputs::each(&[path.to_owned()], false, |line, _| {
        lines.push(line);
        Ok(())
    })?;
    let (openings, file) = (Openings::new(lines), path.display());
    if openings.records().is_empty() {
        bail!(
            "{file} has only finished games\n  hint: `kifuforge openings {file}` cuts them short"
        );
    }
    for (left_out, reason) in [
        (openings.repeated(), "repeat the position of an earlier one, up to symmetry"),
        (openings.finished(), "are finished games"),
    ] {
        if left_out > 0 {
            warn(format!("{file}: openings left out as they {reason}: {}", count(left_out)));
        }
    }
    Ok(openings)
}
