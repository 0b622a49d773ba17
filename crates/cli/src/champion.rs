//! A folder that `ship`, `improve` or `demo` wrote, as a PLAYER.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use kifuforge_arena::Champions;
use kifuforge_game::Game;

use crate::companions::DEMO_MODEL;
use crate::games::{GameName, with_game};
use crate::inputs;

/// The model file that `path` stands for: a folder's champion, a demo's model, or else `path`.
pub(crate) fn model_file<G: Game>(path: &Path) -> Result<PathBuf> {
    find::<G>(path)?.with_context(|| {
        let (folder, game) = (path.display(), G::NAME);
        let hint = match inputs::game_of(&[path.to_owned()]) {
            Some(_) => "it holds games, and a model belongs here; --help shows the order".into(),
            None => format!("kifuforge ship MODEL --to {folder}"),
        };
        format!("{folder} has no champion for {game}\n  hint: {hint}")
    })
}

fn find<G: Game>(path: &Path) -> Result<Option<PathBuf>> {
    if !path.is_dir() {
        return Ok(Some(path.to_owned()));
    }
    let of_demo = Some(path.join(DEMO_MODEL)).filter(|model| model.is_file());
    Ok(Champions::new(path, G::NAME).current()?.or(of_demo))
}

/// Like [`model_file`] where the game is not known yet. A folder must have only one champion.
pub(crate) fn only_model_file(path: impl AsRef<Path>) -> Option<PathBuf> {
    let path = path.as_ref();
    let of_game = |&game: &GameName| with_game!(game, K => find::<K>(path).ok()?);
    let mut files = GameName::value_variants().iter().filter_map(of_game);
    files.next().filter(|first| files.all(|other| other == *first))
}
