//! A folder that `ship`, `improve` or `demo` wrote, as a PLAYER.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use kifuforge_arena::Champions;
use kifuforge_game::Game;

use crate::companions::DEMO_MODEL;
use crate::games::{GameName, with_game};

/// The model file that `path` stands for: a folder's champion, a demo's model, or else `path`.
pub(crate) fn model_file<G: Game>(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let of_demo = Some(path.join(DEMO_MODEL)).filter(|model| model.is_file());
    Champions::new(path, G::NAME).current()?.or(of_demo).with_context(|| {
        let (folder, game) = (path.display(), G::NAME);
        format!("{folder} has no champion for {game}\n  hint: kifuforge ship MODEL --to {folder}")
    })
}

/// Like [`model_file`] where the game is not known yet. A folder must have only one champion.
pub(crate) fn only_model_file(path: &Path) -> Option<PathBuf> {
    let of_game = |&game: &GameName| with_game!(game, K => model_file::<K>(path).ok());
    let mut files = GameName::value_variants().iter().filter_map(of_game);
    files.next().filter(|first| files.all(|other| other == *first))
}
