//! From the name of a model to the model.

use std::path::{Path, PathBuf};

use kifuforge_arena::Champions;
use kifuforge_shogi::Shogi;

use super::model::Model;
use super::yaneuraou;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{DEMO_MODEL, Kind};
use crate::games::{GameName, Kit, ModelOf, with_game};
use crate::inputs::Inputs;

/// A [`Model`], or its name: a `.kfm` or an `nn.bin`, a folder with a champion, a demo or an
/// `nn.bin` in it, or `default`.
#[derive(Clone, Debug)]
pub struct ModelRef(Source);

#[derive(Clone, Debug)]
enum Source {
    Named(PathBuf),
    Loaded(Model),
}

impl ModelRef {
    /// The model. The game of `context` decides between those of a folder, and which is `default`.
    pub fn open(&self, context: &Context) -> Result<Model> {
        let game = context.game_from([self.game()]);
        let mut model = with_game!(game, K => Model::new::<K>(&self.name(), self.load::<K>()?));
        model.file = match &self.0 {
            Source::Named(path) => find(path, game)?,
            Source::Loaded(own) => own.file.clone(),
        };
        Ok(model)
    }

    /// What results call it.
    pub(crate) fn name(&self) -> String {
        match &self.0 {
            Source::Named(path) => path.to_string_lossy().into_owned(),
            Source::Loaded(model) => model.name.clone(),
        }
    }

    /// The name as it was given, unless this is a model in memory.
    pub(crate) fn spec(&self) -> Option<&Path> {
        match &self.0 {
            Source::Named(path) => Some(path),
            Source::Loaded(_) => None,
        }
    }

    /// The game of the model, if it is sound and not `default`.
    pub(crate) fn game(&self) -> Option<GameName> {
        if let Source::Loaded(model) = &self.0 {
            return Some(model.game());
        }
        let file = self.file()?;
        if yaneuraou::is_network_at(&file) {
            return Some(GameName::Shogi);
        }
        let file = Some(file).filter(|file| Kind::by_magic(file) == Some(Kind::Model))?;
        GameName::called(&kifuforge_model::game_of(&std::fs::read(file).ok()?).ok()?)
    }

    /// The file that it is read from. A folder must have only one champion.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        let path = self.spec()?;
        let mut files = GameName::ALL.iter().filter_map(|&game| find(path, game).ok()?);
        files.next().filter(|first| files.all(|other| other == *first))
    }

    pub(crate) fn load<K: Kit>(&self) -> Result<ModelOf<K>> {
        let game = GameName::of::<K>();
        let file = match &self.0 {
            Source::Loaded(model) => return model.typed().cloned(),
            Source::Named(path) if path.as_os_str() == "default" => {
                return Model::shipped(game)?.typed().cloned();
            }
            Source::Named(path) => model_file(path, game)?,
        };
        if yaneuraou::is_network_at(&file) {
            let name = file.to_string_lossy();
            let model = yaneuraou::read(&kifuforge_store::read(&file)?, None);
            return Model::new::<Shogi>(&name, model.map_err(|e| e.at(&name))?).typed().cloned();
        }
        ModelOf::<K>::load(&file).map_err(|error| match Kind::at(&file) {
            Some(Kind::Model) | None => error.into(),
            Some(other) => other.in_place_of("a model", &file),
        })
    }
}

/// The model file that `path` stands for: a folder's champion, a demo's model, or else `path`.
pub(crate) fn model_file(path: &Path, game: GameName) -> Result<PathBuf> {
    let name = path.to_string_lossy();
    if (name == "random" || game.baselines().contains(&&*name)) && !path.exists() {
        let refusal = Error::new(format!("{name} is a player without a model"));
        return Err(refusal.hint("name a model's file, or default"));
    }
    find(path, game)?.ok_or_else(|| {
        Error::new(format!("{name} has no champion for {game}")).hint(
            match Inputs::from(path).game() {
                Some(_) => {
                    "it holds games, and a model belongs here; --help shows the order".into()
                }
                None => format!("kifuforge ship MODEL --to {name}"),
            },
        )
    })
}

fn find(path: &Path, game: GameName) -> Result<Option<PathBuf>> {
    if !path.is_dir() {
        return Ok(Some(path.to_owned()));
    }
    let mut known = [DEMO_MODEL, yaneuraou::FILE].into_iter().map(|name| path.join(name));
    Ok(Champions::new(path, game.name()).current()?.or_else(|| known.find(|it| it.is_file())))
}

impl Model {
    /// Reads a `.kfm` file, or the champion of a folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Model> {
        ModelRef::from(path.as_ref()).open(&Context::new())
    }
}

/// The shipped model of whichever game the job is for.
impl Default for ModelRef {
    fn default() -> ModelRef {
        "default".into()
    }
}

impl From<Model> for ModelRef {
    fn from(model: Model) -> ModelRef {
        ModelRef(Source::Loaded(model))
    }
}

impl From<&Model> for ModelRef {
    fn from(model: &Model) -> ModelRef {
        model.clone().into()
    }
}

macro_rules! from_name {
    ($($name:ty),*) => {$(
        impl From<$name> for ModelRef {
            fn from(name: $name) -> ModelRef {
                ModelRef(Source::Named(name.into()))
            }
        }
    )*};
}
from_name!(&str, String, &String, &Path, PathBuf, &PathBuf);
