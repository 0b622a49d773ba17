use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use kifuforge_arena::MatchLog;
use serde::Serialize;

use crate::context::Context;
use crate::error::Result;
use crate::files::{Destination, Kind};
use crate::games::with_game;
use crate::inputs::{Dataset, Inputs};
use crate::text::counted;

/// What [`merge`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// The games of all shards.
    pub games: u64,
    /// Their positions, if the shards are datasets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<usize>,
}

/// Joins the datasets or match logs of all `shards` of one job into what one whole run gives.
pub fn merge(shards: &[PathBuf], output: &Path, context: &Context) -> Result<Merged> {
    if shards.first().and_then(|first| Kind::by_magic(first)) == Some(Kind::MatchLog) {
        let destination = Destination::claim(output, Some(Kind::MatchLog), shards, context)?;
        let log = MatchLog::merge(shards)?;
        destination.replace(|path| Ok(log.save(path)?))?;
        return Ok(Merged { games: log.games(), positions: None });
    }
    let destination = Destination::claim(output, Some(Kind::Dataset), shards, context)?;
    let game = context.game_from([Inputs::new(shards).game()]);
    let dataset = with_game!(game, K => Dataset::new(kifuforge_learn::merge::<K>(shards)?));
    dataset.save_to(&destination)?;
    Ok(Merged { games: dataset.len() as u64, positions: Some(dataset.positions()) })
}

impl Display for Merged {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&counted(self.games, "game"))?;
        self.positions.iter().try_for_each(|&number| write!(f, ", {}", counted(number, "position")))
    }
}
