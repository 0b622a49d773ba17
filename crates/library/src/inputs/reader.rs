//! Streams the games and scored positions of files to a consumer.

use std::fmt::Display;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use kifuforge_dataset::{Dataset, Ingester};
use kifuforge_game::{Record, ScoredPosition};
use kifuforge_records::{Collector, Place, ReadError, Reject, Warning};

use super::paths::Paths;
use super::rejects::{Rejects, Tally};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Kind, MAGIC_LEN};
use crate::games::Kit;
use crate::text::count;

/// The most scored positions that a command takes as games.
const MOST_AS_GAMES: u64 = 1_000_000;

/// What an input is made of.
#[allow(clippy::large_enum_variant, reason = "each is handed on at once, and none is stored")]
pub(crate) enum Entry<G: Kit> {
    Game(Record<G>),
    Scored(ScoredPosition<G>),
}

/// Takes each entry with the place where it was found.
pub(super) type Take<'a, G> = &'a mut dyn FnMut(Entry<G>, &dyn Display) -> Result<()>;

/// Where the entries go.
pub(super) enum Consumer<'a, G: Kit> {
    Each(Take<'a, G>),
    /// It notes each entry's source, and takes a dataset without unpacking it.
    Ingester(&'a mut Ingester<G>),
}

impl<G: Kit> Consumer<'_, G> {
    pub(super) fn dataset(&mut self, dataset: Dataset<G>, place: &dyn Display) -> Result<()> {
        match self {
            Consumer::Each(take) => each_entry(&dataset, place, take),
            Consumer::Ingester(ingester) => {
                (G::stages().ingest_dataset)(ingester, dataset);
                Ok(ingester.spill()?)
            }
        }
    }
}

/// Gives `take` the games of `dataset`, and then its scored positions.
pub(super) fn each_entry<G: Kit>(
    dataset: &Dataset<G>,
    place: &dyn Display,
    take: Take<G>,
) -> Result<()> {
    for (number, record) in (1..).zip(dataset.records()) {
        take(Entry::Game(record), &format_args!("{place}, game {number}"))?;
    }
    let mut numbers = 1_u64..;
    for batch in dataset.scored.batches() {
        for (scored, number) in batch?.into_iter().zip(&mut numbers) {
            take(Entry::Scored(scored), &format_args!("{place}, scored position {number}"))?;
        }
    }
    Ok(())
}

/// How inputs are read.
#[derive(Clone, Default)]
pub(super) struct Manner {
    /// Whether a bad entry is an error.
    pub(super) strict: bool,
    /// Whether scored positions become games, which are kept in memory.
    pub(super) wants_games: bool,
    /// Whether training data that come as whole games stay games, for a job that streams them.
    pub(super) keeps_games: bool,
    pub(super) scratch: Option<PathBuf>,
}

impl Manner {
    pub(super) fn scratch(&self) -> PathBuf {
        self.scratch.clone().unwrap_or_else(std::env::temp_dir)
    }

    /// Fails if there are more `scored` positions than can become games.
    pub(super) fn check(&self, scored: u64) -> Result<()> {
        if !self.wants_games || scored <= MOST_AS_GAMES {
            return Ok(());
        }
        let most = count(MOST_AS_GAMES);
        Err(Error::new(format!("this command takes games, and at most {most} scored positions"))
            .hint("ingest, train, label, eval, score, convert and inspect take any number"))
    }
}

/// Gives every entry of `paths` to `consumer`. It is an error if there is none.
pub(super) fn read<K: Kit>(
    paths: &Paths,
    manner: &Manner,
    consumer: Consumer<K>,
    context: &Context,
) -> Result<Rejects> {
    check(paths.on_disk())?;
    let tally = Tally::new(context, manner.strict);
    let mut reader = Reader { consumer, manner, tally, games: 0, scored: 0, error: None };
    let formats = K::formats();
    for path in &paths.all {
        let input = paths.open(path)?;
        if let Consumer::Ingester(ingester) = &mut reader.consumer {
            ingester.set_source(&input.short_name());
        }
        // Its scored positions can then stay in their file.
        let file = paths.upload.is_none().then_some(&**path);
        if file.and_then(Kind::by_magic) == Some(Kind::Dataset) {
            reader.dataset(Dataset::load(path)?, &path.display())?;
            context.check_cancelled()?;
            continue;
        }
        formats.read(input, &mut reader).map_err(|error| unreadable(file, error, K::NAME))?;
        reader.error.take().map_or(Ok(()), Err)?;
    }
    match (reader.games + reader.scored, reader.tally.finish()) {
        (0, rejects) => Err(no_games(&paths.all, rejects.rejected, K::NAME)),
        (_, rejects) => Ok(rejects),
    }
}

/// A misspelt name should not come to light after minutes of reading.
fn check(paths: &[PathBuf]) -> Result<()> {
    for path in paths.iter().filter(|path| path.as_os_str() != "-") {
        path.metadata().map_err(kifuforge_store::FileError::reading(path))?;
        if let Some(other) = Kind::by_magic(path).filter(|&kind| kind != Kind::Dataset) {
            return Err(other.in_place_of("a file of games", path));
        }
    }
    Ok(())
}

fn unreadable(file: Option<&Path>, error: ReadError, game: &str) -> Error {
    let file = file.filter(|_| matches!(error, ReadError::Unknown { .. }));
    match file.zip(file.and_then(Kind::at)) {
        Some((path, other @ Kind::Records(_))) => {
            Error::new(format!("{} is {other}, not of {game}", path.display()))
                .hint("a command takes one game, which its first input or --game decides")
        }
        _ => error.into(),
    }
}

pub(super) fn name_of(paths: &[PathBuf]) -> String {
    match paths {
        [] => "the dataset".to_owned(),
        [path] if path.as_os_str() == "-" => "standard input".to_owned(),
        [path] => path.display().to_string(),
        _ => format!("the {} inputs", paths.len()),
    }
}

pub(super) fn no_games(paths: &[PathBuf], rejected: usize, game: &str) -> Error {
    Error::new(format!("no games in {}", name_of(paths))).hint(match rejected {
        0 => format!("{game} records were looked for; --game names another game"),
        _ => "every record was rejected, for the causes listed above".to_owned(),
    })
}

struct Reader<'a, 'c, G: Kit> {
    consumer: Consumer<'a, G>,
    manner: &'c Manner,
    tally: Tally<'c>,
    games: u64,
    scored: u64,
    /// What stopped the reading.
    error: Option<Error>,
}

impl<G: Kit> Reader<'_, '_, G> {
    fn unless_failed(&mut self, result: Result<()>) -> ControlFlow<()> {
        self.error = result.and_then(|()| self.tally.context.check_cancelled()).err();
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn read_claimed(&mut self, content: &mut dyn Read, place: &Place) -> Result<()> {
        let unreadable = |cause| Error::from(cause).at(format_args!("cannot read {place}"));
        let mut bytes = Vec::new();
        content.take(MAGIC_LEN).read_to_end(&mut bytes).map_err(unreadable)?;
        if let Some(other) = Kind::of_head(&bytes).filter(|&kind| kind != Kind::Dataset) {
            // Its extension is that of training data, so the slip is a likely one.
            let hint = (other == Kind::Network).then(|| format!("\n  hint: {}", other.purpose()));
            let hint = hint.unwrap_or_default();
            self.tally.context.warn(format_args!("{place}: skipped: it is {other}{hint}"));
            return Ok(());
        }
        let (content, name) = (&mut bytes.as_slice().chain(content), Path::new(&place.file));
        self.dataset(Dataset::read(content, name, &self.manner.scratch())?, place)
    }

    fn dataset(&mut self, dataset: Dataset<G>, place: &dyn Display) -> Result<()> {
        self.games += dataset.len() as u64;
        self.scored += dataset.scored.len();
        self.manner.check(self.scored)?;
        self.consumer.dataset(dataset, place)
    }
}

impl<G: Kit> Collector<G> for Reader<'_, '_, G> {
    fn game(&mut self, record: Record<G>, place: &Place) -> ControlFlow<()> {
        self.games += 1;
        let consumed = match &mut self.consumer {
            Consumer::Each(take) => take(Entry::Game(record), place),
            Consumer::Ingester(ingester) => {
                (G::stages().ingest)(ingester, record);
                Ok(())
            }
        };
        self.unless_failed(consumed)
    }

    fn scored(&mut self, scored: ScoredPosition<G>, place: &Place) -> ControlFlow<()> {
        self.scored += 1;
        let consumed = self.manner.check(self.scored).and_then(|()| match &mut self.consumer {
            Consumer::Each(take) => take(Entry::Scored(scored), place),
            Consumer::Ingester(ingester) => Ok(ingester.add_scored(&scored)?),
        });
        self.unless_failed(consumed)
    }

    fn wants_games(&self) -> bool {
        self.manner.wants_games || self.manner.keeps_games
    }

    fn scratch_folder(&self) -> PathBuf {
        self.manner.scratch()
    }

    fn reject(&mut self, reject: Reject) -> ControlFlow<()> {
        let counted = self.tally.reject(reject);
        self.unless_failed(counted)
    }

    fn warn(&mut self, warning: Warning) -> ControlFlow<()> {
        self.tally.warn(warning);
        ControlFlow::Continue(())
    }

    /// Logs and pages have moves in them too, and must not be taken for records.
    fn claims(&self, head: &[u8]) -> bool {
        Kind::of_head(head).is_some()
    }

    fn take(&mut self, content: &mut dyn Read, place: &Place) -> ControlFlow<()> {
        let consumed = self.read_claimed(content, place);
        self.unless_failed(consumed)
    }
}
