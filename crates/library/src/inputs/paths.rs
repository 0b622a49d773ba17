//! The paths of inputs, and the game that they are for.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kifuforge_dataset::is_dataset;
use kifuforge_records::{Glance, Input, ReadError};
use kifuforge_store::Digest;
use walkdir::{DirEntry, WalkDir};

use crate::files::is_plain;
use crate::games::{GameName, Kit, with_game};

type Opened = HashMap<PathBuf, Input<'static>>;

#[derive(Clone, Default)]
pub(super) struct Paths {
    pub(super) all: Vec<PathBuf>,
    /// Inputs that were opened to be looked at. A pipe gives its first bytes only once, so they
    /// wait here to be read.
    opened: Arc<Mutex<Opened>>,
    /// The content of the only path, which is then just a name. No file is opened for it.
    pub(super) upload: Option<Arc<[u8]>>,
}

impl Paths {
    pub(super) fn new(all: Vec<PathBuf>) -> Paths {
        Paths { all, ..Paths::default() }
    }

    pub(super) fn joined(parts: impl Iterator<Item = Paths>) -> Paths {
        let mut joined = Paths::default();
        for part in parts {
            joined.opened().extend(part.opened().drain());
            joined.all.extend(part.all);
        }
        joined
    }

    /// Those that are in the file system.
    pub(super) fn on_disk(&self) -> &[PathBuf] {
        if self.upload.is_some() { &[] } else { &self.all }
    }

    /// The game of the first path that shows one.
    pub(super) fn game(&self) -> Option<GameName> {
        self.all.iter().find_map(|path| {
            let input = self.open(path).ok()?;
            let game = game_in(&input);
            self.opened().insert(path.clone(), input);
            game
        })
    }

    /// Each path, with the hash of its file or of its folder's files end to end.
    pub(super) fn hashes(&self) -> Vec<(String, Option<Digest>)> {
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let write = |path: &Path, out: &mut dyn Write| {
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            let mut files = walk.filter_entry(is_shown).flatten().filter(|it| it.path().is_file());
            files.try_for_each(|file| io::copy(&mut File::open(file.path())?, out).map(drop))
        };
        let hash = |path: &Path| {
            let is_stored = path.is_dir() || path.is_file() && is_plain(path);
            is_stored.then(|| Digest::of_stream(|out| write(path, out)).ok())?
        };
        self.all.iter().map(|path| (path.to_string_lossy().into_owned(), hash(path))).collect()
    }

    pub(super) fn open(&self, path: &Path) -> Result<Input<'static>, ReadError> {
        if let Some(bytes) = self.upload.clone() {
            return Ok(Input::stream(&path.to_string_lossy(), io::Cursor::new(bytes)));
        }
        let waiting = self.opened().remove(path);
        waiting.map_or_else(|| Input::open(path), Ok)
    }

    fn opened(&self) -> MutexGuard<'_, Opened> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A dataset names its game. Records are of the first game whose rules allow one of them, or else
/// of the first that knows their format, so that its reader can say what is wrong with them.
fn game_in(input: &Input) -> Option<GameName> {
    let mut familiar = None;
    for &game in GameName::ALL {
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
