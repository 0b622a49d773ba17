//! Streams the games of inputs to a consumer, and tells the user what is skipped.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use kifuforge_dataset::Dataset;
use kifuforge_game::{Game, Record};
use kifuforge_records::{Cause, Collector, Place, ReadError, Reject, Warning};
use serde::Serialize;

use super::{MAGIC_LEN, clues};
use crate::games::Kit;
use crate::kinds::Kind;
use crate::output::{self, count};

/// More rejects than these are only counted.
const LISTED_REJECTS: usize = 1000;
/// One odd column gives a warning in every row, and more than these would hide the rejects.
const LISTED_WARNINGS: usize = 50;

/// Takes the games of inputs, in order.
pub(super) trait Consumer<G: Game> {
    /// The games that follow are of the input with this short name.
    fn begin(&mut self, _source: &str) {}

    fn game(&mut self, record: Record<G>, place: &Place) -> Result<()>;

    fn dataset(&mut self, dataset: Dataset<G>, place: &Place) -> Result<()> {
        let mut place = place.clone();
        dataset.records().zip(1..).try_for_each(|(record, number)| {
            place.game = Some(number);
            self.game(record, &place)
        })
    }
}

/// A consumer that is one function.
struct Each<F>(F);

impl<G: Game, F: FnMut(Record<G>, &Place) -> Result<()>> Consumer<G> for Each<F> {
    fn game(&mut self, record: Record<G>, place: &Place) -> Result<()> {
        self.0(record, place)
    }
}

/// The games that were skipped, under the keys that `--json` gives them.
#[derive(Default, Serialize)]
pub(crate) struct Rejects {
    pub(crate) rejected: usize,
    pub(crate) rejected_by_cause: BTreeMap<Cause, usize>,
    /// The first of them.
    rejects: Vec<Reject>,
}

/// Gives every game of `paths` to `take`. It is an error if there is none, and if `strict` also
/// if one is bad.
pub(crate) fn each<K: Kit>(
    paths: &[PathBuf],
    strict: bool,
    take: impl FnMut(Record<K>, &Place) -> Result<()>,
) -> Result<Rejects> {
    read(paths, strict, &mut Each(take))
}

/// Like [`each`], for a consumer that can make use of sources and whole datasets.
pub(super) fn read<K: Kit>(
    paths: &[PathBuf],
    strict: bool,
    consumer: &mut dyn Consumer<K>,
) -> Result<Rejects> {
    // A misspelt name should not come to light after minutes of reading.
    for path in paths.iter().filter(|path| path.as_os_str() != "-") {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        if let Some(other) = Kind::by_magic(path).filter(|&kind| kind != Kind::Dataset) {
            return Err(other.in_place_of("a file of games", path));
        }
    }
    let (formats, rejects) = (K::formats(), Rejects::default());
    let mut reader = Reader { consumer, strict, rejects, games: 0, warnings: 0, error: None };
    for path in paths {
        let input = clues::open(path)?;
        reader.consumer.begin(&input.short_name());
        formats.read(input, &mut reader).map_err(|error| unreadable::<K>(path, error))?;
        reader.error.take().map_or(Ok(()), Err)?;
    }
    reader.count_the_unlisted();
    match reader.games {
        0 => Err(no_games::<K>(paths, reader.rejects.rejected)),
        _ => Ok(reader.rejects),
    }
}

fn unreadable<G: Game>(path: &Path, error: ReadError) -> Error {
    match Kind::at(path).filter(|_| matches!(error, ReadError::Unknown { .. })) {
        Some(other @ Kind::Records(_)) => {
            let hint = "a command takes one game, which its first input or --game decides";
            anyhow!("{} is {other}, not of {}\n  hint: {hint}", path.display(), G::NAME)
        }
        _ => error.into(),
    }
}

pub(super) fn no_games<G: Game>(paths: &[PathBuf], rejected: usize) -> Error {
    let inputs = match paths {
        [path] if path.as_os_str() == "-" => "standard input".to_owned(),
        [path] => path.display().to_string(),
        _ => format!("any of the {} inputs", paths.len()),
    };
    let hint = match rejected {
        0 => format!("{} records were looked for; --game names another game", G::NAME),
        _ => "every game was rejected, for the causes listed above".to_owned(),
    };
    anyhow!("no games in {inputs}\n  hint: {hint}")
}

struct Reader<'a, G> {
    consumer: &'a mut dyn Consumer<G>,
    strict: bool,
    rejects: Rejects,
    games: usize,
    warnings: usize,
    /// What stopped the reading.
    error: Option<Error>,
}

impl<G: Game> Reader<'_, G> {
    fn unless_failed(&mut self, result: Result<()>) -> ControlFlow<()> {
        self.error = result.err();
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn read_claimed(&mut self, content: &mut dyn Read, place: &Place) -> Result<()> {
        let unreadable = || format!("cannot read {place}");
        let mut bytes = Vec::new();
        content.take(MAGIC_LEN).read_to_end(&mut bytes).with_context(unreadable)?;
        if let Some(other) = Kind::of_head(&bytes).filter(|&kind| kind != Kind::Dataset) {
            output::warn(format_args!("{place}: skipped: it is {other}"));
            return Ok(());
        }
        content.read_to_end(&mut bytes).with_context(unreadable)?;
        let dataset = Dataset::from_bytes(bytes).with_context(|| place.to_string())?;
        self.games += dataset.len();
        self.consumer.dataset(dataset, place)
    }

    fn count_the_unlisted(&self) {
        if let more @ 1.. = self.rejects.rejected.saturating_sub(LISTED_REJECTS) {
            output::warn(format_args!("further games skipped: {}", count(more)));
        }
        if let more @ 1.. = self.warnings.saturating_sub(LISTED_WARNINGS) {
            output::warn(format_args!("further warnings not shown: {}", count(more)));
        }
    }
}

impl<G: Game> Collector<G> for Reader<'_, G> {
    fn game(&mut self, record: Record<G>, place: &Place) -> ControlFlow<()> {
        self.games += 1;
        let consumed = self.consumer.game(record, place);
        self.unless_failed(consumed)
    }

    fn reject(&mut self, reject: Reject) -> ControlFlow<()> {
        if self.strict {
            let hint = "without --strict this game is skipped and listed";
            return self.unless_failed(Err(anyhow!("{reject}\n  hint: {hint}")));
        }
        self.rejects.rejected += 1;
        *self.rejects.rejected_by_cause.entry(reject.fault.cause()).or_default() += 1;
        if self.rejects.rejected <= LISTED_REJECTS {
            output::warn(format_args!("skipped {reject}"));
            self.rejects.rejects.push(reject);
        }
        ControlFlow::Continue(())
    }

    fn warn(&mut self, warning: Warning) -> ControlFlow<()> {
        self.warnings += 1;
        if self.warnings <= LISTED_WARNINGS {
            output::warn(warning);
        }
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
