//! Where a job's games come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kifuforge_dataset::Ingester;

use super::dataset::{Dataset, TypedDataset};
use super::paths::Paths;
use super::reader::{Consumer, Rejects, Take, name_of, no_games, read};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Kind;
use crate::games::{GameName, Kit, demo_games, with_game};
use crate::setters::setters;
use crate::text::count;

/// The games that a job works on: a [`Dataset`], or one path or several.
///
/// A path may name a record file in any known format, a dataset, a folder, an archive, or `-`
/// for standard input. A bad game is skipped with a warning.
#[derive(Clone, Default)]
pub struct Inputs {
    paths: Paths,
    in_memory: Option<Dataset>,
    strict: bool,
}

/// The distinct games of some inputs, and what was left out.
pub(crate) struct Ingested<K> {
    pub(crate) dataset: TypedDataset<K>,
    pub(crate) duplicates: usize,
    pub(crate) rejects: Rejects,
}

impl Inputs {
    /// The games in `paths`, in order.
    pub fn new(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Inputs {
        Inputs {
            paths: Paths::new(paths.into_iter().map(Into::into).collect()),
            ..Inputs::default()
        }
    }

    setters! {
        /// Whether a bad game is an error.
        strict: bool,
    }

    /// The game that they are of, if they show it.
    pub fn game(&self) -> Option<GameName> {
        self.in_memory.as_ref().map(Dataset::game).or_else(|| self.paths.game())
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths.all
    }

    /// What messages call them.
    pub(crate) fn name(&self) -> String {
        name_of(self.paths())
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.strict
    }

    /// The only path, if that is a dataset's file.
    pub(crate) fn lone_dataset(&self) -> Option<&Path> {
        match self.paths() {
            [path] if Kind::by_magic(path) == Some(Kind::Dataset) => Some(path),
            _ => None,
        }
    }

    /// Gives every game to `take`, without holding more than one file's.
    pub(crate) fn each<K: Kit>(&self, context: &Context, take: Take<K>) -> Result<Rejects> {
        self.read(Consumer::Each(take), context)
    }

    /// The games without their duplicates.
    pub(crate) fn ingest<K: Kit>(&self, context: &Context) -> Result<Ingested<K>> {
        let mut ingester = Ingester::new();
        let rejects = self.read(Consumer::Ingester(&mut ingester), context)?;
        Ok(Ingested { duplicates: ingester.duplicates(), dataset: ingester.finish(), rejects })
    }

    /// A lone dataset as it is, and anything else without its duplicates.
    pub(crate) fn load<K: Kit>(&self, context: &Context) -> Result<Arc<TypedDataset<K>>> {
        if let Some(dataset) = self.in_memory()? {
            return dataset.typed();
        }
        if let Some(path) = self.lone_dataset() {
            let dataset = Some(TypedDataset::load(path)?).filter(|dataset| !dataset.is_empty());
            return dataset.map(Arc::new).ok_or_else(|| no_games(self.paths(), 0, K::NAME));
        }
        let Ingested { dataset, duplicates, .. } = self.ingest(context)?;
        if duplicates > 0 {
            context.note(format_args!("duplicate games merged: {}", count(duplicates)));
        }
        Ok(Arc::new(dataset))
    }

    /// The dataset, unless the games are in files. It is an error if there is nothing to read.
    fn in_memory(&self) -> Result<Option<&Dataset>> {
        match &self.in_memory {
            Some(dataset) if dataset.is_empty() => Err(Error::new("the dataset has no games")),
            None if self.paths().is_empty() => Err(Error::usage("no input is named")),
            dataset => Ok(dataset.as_ref()),
        }
    }

    fn read<K: Kit>(&self, mut consumer: Consumer<K>, context: &Context) -> Result<Rejects> {
        let Some(dataset) = self.in_memory()? else {
            return read(&self.paths, self.strict, consumer, context);
        };
        consumer.dataset(Arc::unwrap_or_clone(dataset.typed()?), &"the dataset")?;
        Ok(Rejects::default())
    }
}

impl Dataset {
    /// Reads `inputs` and merges duplicate games. [`Ingest`](crate::Ingest) can do more.
    pub fn read(inputs: impl Into<Inputs>) -> Result<Dataset> {
        Dataset::load(&inputs.into())
    }

    /// The games that are built in for the demo, which kifuforge's own engine played.
    pub fn demo(game: GameName) -> Result<Dataset> {
        with_game!(game, K => demo_games::<K>().map(Dataset::new::<K>))
    }

    fn load(inputs: &Inputs) -> Result<Dataset> {
        let game = inputs.game().unwrap_or_default();
        with_game!(game, K => inputs.load::<K>(&Context::new()).map(Dataset::new::<K>))
    }
}

impl From<Dataset> for Inputs {
    fn from(dataset: Dataset) -> Inputs {
        Inputs { in_memory: Some(dataset), ..Inputs::default() }
    }
}

impl From<&Dataset> for Inputs {
    fn from(dataset: &Dataset) -> Inputs {
        dataset.clone().into()
    }
}

impl<P: Into<PathBuf>> From<Vec<P>> for Inputs {
    fn from(paths: Vec<P>) -> Inputs {
        Inputs::new(paths)
    }
}

impl<P: Into<PathBuf>, const N: usize> From<[P; N]> for Inputs {
    fn from(paths: [P; N]) -> Inputs {
        Inputs::new(paths)
    }
}

macro_rules! from_one_path {
    ($($path:ty),*) => {$(
        impl From<$path> for Inputs {
            fn from(path: $path) -> Inputs {
                Inputs::new([path])
            }
        }
    )*};
}
from_one_path!(&str, String, &String, &Path, PathBuf, &PathBuf);
