//! Tells which game some inputs are for.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::ValueEnum;
use kifuforge_dataset::is_dataset;
use kifuforge_records::{Glance, Input, ReadError};

use crate::games::{GameName, Kit, with_game};

/// Inputs that were opened to be looked at. A pipe gives its first bytes only once, so they
/// wait here to be read.
static OPENED: Mutex<Vec<(PathBuf, Input<'static>)>> = Mutex::new(Vec::new());

/// The game of the first of `paths` that shows one.
pub(crate) fn game_of(paths: &[PathBuf]) -> Option<GameName> {
    paths.iter().find_map(|path| {
        let input = open(path).ok()?;
        let game = game_in(&input);
        opened().push((path.clone(), input));
        game
    })
}

/// The game of which the plain file at `path` has a legal record, if of any.
pub(crate) fn game_of_records(path: &Path) -> Option<GameName> {
    let input = Input::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let glance = |game| with_game!(game, K => K::formats().glance(&input, |_| false));
    GameName::value_variants().iter().copied().find(|&game| glance(game) == Glance::Game)
}

pub(super) fn open(path: &Path) -> Result<Input<'static>, ReadError> {
    let waiting = opened().extract_if(.., |(opened, _)| opened == path).next();
    waiting.map_or_else(|| Input::open(path), |(_, input)| Ok(input))
}

fn opened() -> MutexGuard<'static, Vec<(PathBuf, Input<'static>)>> {
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A dataset names its game. Records are of the first game whose rules allow one of them, or else
/// of the first that knows their format, so that its reader can say what is wrong with them.
fn game_in(input: &Input) -> Option<GameName> {
    let mut familiar = None;
    for &game in GameName::value_variants() {
        match with_game!(game, K => K::formats().glance(input, is_dataset)) {
            Glance::Game => return Some(game),
            Glance::Claimed(head) => {
                return GameName::called(&kifuforge_dataset::game_of_head(&head)?);
            }
            Glance::Rejects => familiar = familiar.or(Some(game)),
            _ => {}
        }
    }
    // The default game needs no clue, and a better one may yet come.
    familiar.filter(|&game| game != GameName::default())
}
