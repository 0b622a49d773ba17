//! Streams the games of files to a consumer, and tells the user what is skipped.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use kifuforge_dataset::{Dataset, Ingester};
use kifuforge_game::Record;
use kifuforge_records::{Cause, Collector, Place, ReadError, Reject, Warning};
use serde::Serialize;

use super::paths::Paths;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Kind, MAGIC_LEN};
use crate::games::Kit;
use crate::text::count;

/// More rejects than these are only counted.
const LISTED_REJECTS: usize = 1000;
/// One odd column gives a warning in every row, and more than these would hide the rejects.
const LISTED_WARNINGS: usize = 50;

/// The games that were skipped as they could not be read.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Rejects {
    /// Their number.
    pub rejected: usize,
    /// Their number for each cause.
    pub rejected_by_cause: BTreeMap<Cause, usize>,
    /// The first thousand, with their places.
    pub rejects: Vec<Reject>,
}

/// Takes each game with the place where it was found.
pub(super) type Take<'a, G> = &'a mut dyn FnMut(Record<G>, &dyn Display) -> Result<()>;

/// Where the games go.
pub(super) enum Consumer<'a, G: Kit> {
    Each(Take<'a, G>),
    /// It notes each game's source, and takes a dataset without unpacking it.
    Ingester(&'a mut Ingester<G>),
}

impl<G: Kit> Consumer<'_, G> {
    pub(super) fn dataset(&mut self, dataset: Dataset<G>, place: &dyn Display) -> Result<()> {
        match self {
            Consumer::Each(take) => {
                (1..).zip(dataset.records()).try_for_each(|(number, record)| {
                    take(record, &format_args!("{place}, game {number}"))
                })
            }
            Consumer::Ingester(ingester) => {
                (G::stages().ingest_dataset)(ingester, dataset);
                Ok(())
            }
        }
    }
}

/// Gives every game of `paths` to `consumer`. It is an error if there is none, and if `strict`
/// also if one is bad.
pub(super) fn read<K: Kit>(
    paths: &Paths,
    strict: bool,
    consumer: Consumer<K>,
    context: &Context,
) -> Result<Rejects> {
    check(&paths.all)?;
    let (formats, tally) =
        (K::formats(), Tally { context, strict, rejects: Rejects::default(), warnings: 0 });
    let mut reader = Reader { consumer, tally, games: 0, error: None };
    for path in &paths.all {
        let input = paths.open(path)?;
        if let Consumer::Ingester(ingester) = &mut reader.consumer {
            ingester.set_source(&input.short_name());
        }
        formats.read(input, &mut reader).map_err(|error| unreadable(path, error, K::NAME))?;
        reader.error.take().map_or(Ok(()), Err)?;
    }
    match (reader.games, reader.tally.finish()) {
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

fn unreadable(path: &Path, error: ReadError, game: &str) -> Error {
    match Kind::at(path).filter(|_| matches!(error, ReadError::Unknown { .. })) {
        Some(other @ Kind::Records(_)) => {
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
        _ => "every game was rejected, for the causes listed above".to_owned(),
    })
}

/// Counts and lists rejects and warnings.
struct Tally<'a> {
    context: &'a Context,
    strict: bool,
    rejects: Rejects,
    warnings: usize,
}

impl Tally<'_> {
    fn reject(&mut self, reject: Reject) -> Result<()> {
        if self.strict {
            return Err(Error::new(reject).hint("without --strict this game is skipped and listed"));
        }
        self.rejects.rejected += 1;
        *self.rejects.rejected_by_cause.entry(reject.fault.cause()).or_default() += 1;
        if self.rejects.rejected <= LISTED_REJECTS {
            self.context.warn(format_args!("skipped {reject}"));
            self.rejects.rejects.push(reject);
        }
        Ok(())
    }

    fn warn(&mut self, warning: Warning) {
        self.warnings += 1;
        if self.warnings <= LISTED_WARNINGS {
            self.context.warn(warning);
        }
    }

    fn finish(self) -> Rejects {
        if let more @ 1.. = self.rejects.rejected.saturating_sub(LISTED_REJECTS) {
            self.context.warn(format_args!("further games skipped: {}", count(more)));
        }
        if let more @ 1.. = self.warnings.saturating_sub(LISTED_WARNINGS) {
            self.context.warn(format_args!("further warnings not shown: {}", count(more)));
        }
        self.rejects
    }
}

struct Reader<'a, 'c, G: Kit> {
    consumer: Consumer<'a, G>,
    tally: Tally<'c>,
    games: usize,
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
            self.tally.context.warn(format_args!("{place}: skipped: it is {other}"));
            return Ok(());
        }
        content.read_to_end(&mut bytes).map_err(unreadable)?;
        let dataset = Dataset::from_bytes(bytes).map_err(|cause| Error::from(cause).at(place))?;
        self.games += dataset.len();
        self.consumer.dataset(dataset, place)
    }
}

impl<G: Kit> Collector<G> for Reader<'_, '_, G> {
    fn game(&mut self, record: Record<G>, place: &Place) -> ControlFlow<()> {
        self.games += 1;
        let consumed = match &mut self.consumer {
            Consumer::Each(take) => take(record, place),
            Consumer::Ingester(ingester) => {
                (G::stages().ingest)(ingester, record);
                Ok(())
            }
        };
        self.unless_failed(consumed)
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
