use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::Model;
use kifuforge_store::{Digest, FileError, FormatError, write_atomically};

use crate::{ArenaError, MatchLog};

/// One line: the file name of the champion.
const POINTER: &str = "champion";
/// The file names of the earlier champions, the oldest first.
const HISTORY: &str = "history";
const LOCK: &str = ".lock";

/// The shipped models of one game. Reading needs no lock: a model is whole before the pointer
/// names it, and is never changed or removed.
///
/// ```no_run
/// let champions = kifuforge_arena::Champions::new("models".as_ref(), "my-game");
/// if let Some(path) = champions.current()? {
///     println!("play with {}", path.display());
/// }
/// # Ok::<(), kifuforge_store::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "model registry")]
pub struct Champions {
    folder: PathBuf,
}

/// [`Champions`] that no other process can change until this is dropped or its process ends.
#[derive(Debug)]
pub struct LockedChampions {
    champions: Champions,
    _lock: File,
}

impl Champions {
    /// The champions of `game` under `root`. A `root` that is itself a game's folder, with a
    /// champion in it, is taken as it is.
    pub fn new(root: &Path, game: &str) -> Champions {
        let is_own_folder = root.join(POINTER).is_file();
        Champions { folder: if is_own_folder { root.to_owned() } else { root.join(game) } }
    }

    /// The folder that holds the models.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file of the champion, if there is one. This reads a few bytes, so an engine may ask
    /// before every game. Another champion always has another path.
    pub fn current(&self) -> Result<Option<PathBuf>, FileError> {
        Ok(self.current_name()?.map(|name| self.folder.join(name)))
    }

    /// Where the model with this checksum is, if it has ever been the champion.
    pub fn file_of<G: Game>(&self, model: Digest) -> PathBuf {
        self.folder.join(name_of::<G>(model) + ".kfm")
    }

    /// Takes the lock, and calls `on_wait` first if another process has it.
    pub fn lock(self, on_wait: impl FnOnce()) -> Result<LockedChampions, FileError> {
        let path = self.folder.join(LOCK);
        fs::create_dir_all(&self.folder).map_err(FileError::writing(&self.folder))?;
        let take = || {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(cause)) => return Err(cause),
                Err(TryLockError::WouldBlock) => on_wait(),
            }
            file.lock().map(|()| file)
        };
        Ok(LockedChampions { _lock: take().map_err(FileError::writing(&path))?, champions: self })
    }

    fn current_name(&self) -> Result<Option<String>, FileError> {
        let path = self.folder.join(POINTER);
        match read_names(&path)?.as_deref() {
            None => Ok(None),
            Some([name]) => Ok(Some(name.clone())),
            Some(_) => Err(FormatError::content("it must name one model").in_file(&path)),
        }
    }

    /// A change writes the history and the pointer in such an order that a kill between them
    /// leaves the champion as the history's last line, where it is ignored.
    fn earlier_names(&self) -> Result<Vec<String>, FileError> {
        let mut names = read_names(&self.folder.join(HISTORY))?.unwrap_or_default();
        let current = self.current_name()?;
        names.pop_if(|last| Some(&*last) == current.as_ref());
        Ok(names)
    }

    fn write_names(&self, file: &str, names: &[String]) -> Result<(), FileError> {
        let lines = |out: &mut dyn io::Write| names.iter().try_for_each(|n| writeln!(out, "{n}"));
        write_atomically(&self.folder.join(file), lines)
    }
}

impl LockedChampions {
    /// The champions, to read.
    pub fn champions(&self) -> &Champions {
        &self.champions
    }

    /// Makes the previous champion the champion again, if it still loads, and returns its file.
    pub fn roll_back<F: FeatureSet>(&self) -> Result<PathBuf, ArenaError> {
        let champions = &self.champions;
        let mut earlier = champions.earlier_names()?;
        let none = || ArenaError::NoEarlierChampion(champions.folder.clone());
        let previous = earlier.pop().ok_or_else(none)?;
        let path = champions.folder.join(&previous);
        Model::<F>::load(&path)?;
        champions.write_names(POINTER, &[previous])?;
        champions.write_names(HISTORY, &earlier)?;
        Ok(path)
    }

    /// Makes the model with these bytes the champion under `name`, and returns its file.
    pub(super) fn promote(
        &self,
        name: &str,
        model: &[u8],
        card: &str,
        gate: Option<&MatchLog>,
    ) -> Result<PathBuf, FileError> {
        let (champions, file_name) = (&self.champions, format!("{name}.kfm"));
        let path = champions.folder.join(&file_name);
        write_atomically(&path, |out| out.write_all(model))?;
        write_atomically(&path.with_extension("md"), |out| out.write_all(card.as_bytes()))?;
        gate.map(|log| log.save(&path.with_extension("match.jsonl"))).transpose()?;
        if let Some(current) = champions.current_name()? {
            champions
                .write_names(HISTORY, &[champions.earlier_names()?, vec![current]].concat())?;
        }
        champions.write_names(POINTER, &[file_name])?;
        Ok(path)
    }
}

/// What a shipped model is called.
pub(super) fn name_of<G: Game>(model: Digest) -> String {
    format!("{}-{}", G::NAME, model.short())
}

/// The file names that `path` lists, unless it is absent.
fn read_names(path: &Path) -> Result<Option<Vec<String>>, FileError> {
    let text = match fs::read_to_string(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(FileError::reading(path))?,
    };
    let check = |name: &str| {
        let is_plain = Path::new(name).file_name() == Some(name.as_ref()) && name.ends_with(".kfm");
        let refusal = || FormatError::content(format!("{name:?} is no model in this folder"));
        is_plain.then(|| name.to_owned()).ok_or_else(|| refusal().in_file(path))
    };
    text.split_whitespace().map(check).collect::<Result<_, _>>().map(Some)
}
