//! Where a job's games and scored positions come from.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kifuforge_dataset::Ingester;
use kifuforge_game::Record;
use kifuforge_store::{Digest, folder_of};

use super::dataset::{Dataset, TypedDataset};
use super::paths::Paths;
use super::reader::{Consumer, Entry, Manner, Take, each_entry, name_of, no_games, read};
use super::rejects::Rejects;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Kind, is_plain};
use crate::games::{GameName, Kit, demo_games, with_game};
use crate::text::{count, counted};

type TakeGame<'a, K> = &'a mut dyn FnMut(Record<K>, &dyn Display) -> Result<()>;

/// The games and scored positions that a job works on: a [`Dataset`], or one path or several.
///
/// A path may name a record file in any known format, a dataset, a folder, an archive, or `-`
/// for standard input. A bad record is skipped with a warning.
#[derive(Clone, Default)]
pub struct Inputs {
    paths: Paths,
    in_memory: Option<Dataset>,
    manner: Manner,
}

/// The distinct games and the scored positions of some inputs, and what was left out.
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

    /// The games in some `bytes`, which messages call `name`.
    pub(crate) fn upload(name: &str, bytes: &[u8]) -> Inputs {
        let mut inputs = Inputs::new([name]);
        inputs.paths.upload = Some(bytes.into());
        inputs
    }

    /// All of `parts`, which are paths. What was read of a pipe to tell its game is kept.
    pub(crate) fn joined(parts: Vec<Inputs>) -> Inputs {
        let paths = Paths::joined(parts.into_iter().map(|part| part.paths));
        Inputs { paths, ..Inputs::default() }
    }

    /// Whether a bad game or scored position is an error.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.manner.strict = strict;
        self
    }

    /// The game that they are of, if they show it.
    pub fn game(&self) -> Option<GameName> {
        self.in_memory.as_ref().map(Dataset::game).or_else(|| self.paths.game())
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        &self.paths.all
    }

    /// Each path, with the hash of what is there.
    pub(crate) fn hashes(&self) -> Vec<(String, Option<Digest>)> {
        self.paths.hashes()
    }

    /// The same inputs, which are not read again as they are known to hold `dataset`.
    pub(crate) fn holding(&self, dataset: Dataset) -> Inputs {
        Inputs { in_memory: Some(dataset), ..self.clone() }
    }

    /// What messages call them.
    pub(crate) fn name(&self) -> String {
        name_of(self.paths())
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.manner.strict
    }

    /// The only path, if that is a dataset's file.
    pub(crate) fn lone_dataset(&self) -> Option<&Path> {
        match self.paths.on_disk() {
            [path] if Kind::by_magic(path) == Some(Kind::Dataset) => Some(path),
            _ => None,
        }
    }

    /// The same inputs with their scratch files beside `output`, if that is a plain file. The
    /// system's temporary folder may be in memory.
    pub(crate) fn beside(&self, output: Option<&Path>) -> Inputs {
        let mut inputs = self.clone();
        inputs.manner.scratch =
            output.filter(|path| is_plain(path)).map(|path| folder_of(path).into());
        inputs
    }

    /// Gives every game and scored position to `take`, without holding more than one file's games.
    pub(crate) fn each_entry<K: Kit>(&self, context: &Context, take: Take<K>) -> Result<Rejects> {
        self.read(Consumer::Each(take), context)
    }

    /// Gives every game to `take`. A scored position is a game without moves.
    pub(crate) fn each<K: Kit>(&self, context: &Context, take: TakeGame<K>) -> Result<Rejects> {
        let mut scored = 0;
        let rejects = self.limited().each_entry(context, &mut |entry, place| match entry {
            Entry::Game(record) => take(record, place),
            Entry::Scored(position) => {
                scored += 1;
                take(position.to_record(), place)
            }
        })?;
        warn_of_lost_scores(scored, context);
        Ok(rejects)
    }

    /// The same inputs, for a job that keeps each scored position in memory.
    pub(crate) fn limited(&self) -> Inputs {
        let mut inputs = self.clone();
        inputs.manner.wants_games = true;
        inputs
    }

    /// The same inputs, for a job that streams whole games where a file has them.
    pub(crate) fn keeping_games(mut self) -> Inputs {
        self.manner.keeps_games = true;
        self
    }

    /// The games without their duplicates, and the scored positions.
    pub(crate) fn ingest<K: Kit>(&self, context: &Context) -> Result<Ingested<K>> {
        let mut ingester = Ingester::new();
        ingester.set_scratch_folder(&self.manner.scratch());
        let rejects = self.read(Consumer::Ingester(&mut ingester), context)?;
        Ok(Ingested { duplicates: ingester.duplicates(), dataset: ingester.finish(), rejects })
    }

    /// [`Inputs::load_all`], with each scored position as a game without moves.
    pub(crate) fn load<K: Kit>(&self, context: &Context) -> Result<Arc<TypedDataset<K>>> {
        let limited = self.limited();
        let all = limited.load_all::<K>(context)?;
        if all.scored.is_empty() {
            return Ok(all);
        }
        limited.manner.check(all.scored.len())?;
        let mut games = TypedDataset::new();
        each_entry(&all, &"", &mut |entry, _| {
            games.push(&match entry {
                Entry::Game(record) => record,
                Entry::Scored(scored) => scored.to_record(),
            });
            Ok(())
        })?;
        warn_of_lost_scores(all.scored.len(), context);
        Ok(Arc::new(games))
    }

    /// A lone dataset as it is, and anything else without its duplicate games.
    pub(crate) fn load_all<K: Kit>(&self, context: &Context) -> Result<Arc<TypedDataset<K>>> {
        let mut dataset = match (self.in_memory()?, self.lone_dataset()) {
            (Some(dataset), _) => dataset.typed()?,
            (None, Some(path)) => {
                let dataset =
                    Some(TypedDataset::load(path)?).filter(|dataset| dataset.entries() > 0);
                Arc::new(dataset.ok_or_else(|| no_games(self.paths(), 0, K::NAME))?)
            }
            (None, None) => {
                let Ingested { dataset, duplicates, .. } = self.ingest(context)?;
                note_duplicates(duplicates, context);
                Arc::new(dataset)
            }
        };
        if let Some(folder) = self.manner.scratch.as_ref().filter(|_| !dataset.scored.is_empty()) {
            Arc::make_mut(&mut dataset).scored.set_scratch_folder(folder);
        }
        Ok(dataset)
    }

    /// Whether they are one dataset, which commands take as it is.
    pub(crate) fn are_one_dataset(&self) -> bool {
        self.in_memory.is_some() || self.lone_dataset().is_some()
    }

    /// The dataset, unless the games are in files. It is an error if there is nothing to read.
    fn in_memory(&self) -> Result<Option<&Dataset>> {
        match &self.in_memory {
            Some(dataset) if dataset.is_empty() && dataset.scored_positions() == 0 => {
                Err(Error::new("the dataset has no games"))
            }
            None if self.paths().is_empty() => Err(Error::usage("no input is named")),
            dataset => Ok(dataset.as_ref()),
        }
    }

    fn read<K: Kit>(&self, mut consumer: Consumer<K>, context: &Context) -> Result<Rejects> {
        let Some(dataset) = self.in_memory()? else {
            return read(&self.paths, &self.manner, consumer, context);
        };
        self.manner.check(dataset.scored_positions())?;
        consumer.dataset(Arc::unwrap_or_clone(dataset.typed()?), &"the dataset")?;
        Ok(Rejects::default())
    }
}

pub(crate) fn note_duplicates(duplicates: usize, context: &Context) {
    if duplicates > 0 {
        context.note(format_args!("duplicate games merged: {}", count(duplicates)));
    }
}

fn warn_of_lost_scores(scored: u64, context: &Context) {
    if scored > 0 {
        let scored = counted(scored, "scored position");
        context.warn(format_args!(
            "{scored} taken without moves or scores, as this command works on games"
        ));
    }
}

impl Dataset {
    /// Reads `inputs` and merges duplicate games. [`Ingest`](crate::Ingest) can do more.
    pub fn read(inputs: impl Into<Inputs>) -> Result<Dataset> {
        Dataset::read_with(&inputs.into(), &Context::new())
    }

    /// The same, with the game, the listener and the switch of `context`.
    pub fn read_with(inputs: &Inputs, context: &Context) -> Result<Dataset> {
        let game = context.game_from([inputs.game()]);
        with_game!(game, K => inputs.load_all::<K>(context).map(Dataset::new::<K>))
    }

    /// The games that are built in for the demo, which kifuforge's own engine played.
    pub fn demo(game: GameName) -> Result<Dataset> {
        with_game!(game, K => demo_games::<K>().map(Dataset::new::<K>))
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
