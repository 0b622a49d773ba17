use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use kifuforge_dataset::Teachers;
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, lies_in};
use crate::games::{Kit, with_game};
use crate::inputs::{Dataset, Ingested, Inputs, Rejects, contents};
use crate::setters::setters;
use crate::teachers::warn_of_unmatched;
use crate::text::{count, counted};

/// Replays records, merges duplicate games, and makes a dataset of the chosen teachers' games.
/// Scored positions join them as they come.
#[derive(Clone, Default)]
pub struct Ingest {
    inputs: Inputs,
    teachers: Teachers,
    output: Option<PathBuf>,
    context: Context,
}

/// What an [`Ingest`] made, and what it left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct IngestResult {
    /// The games.
    #[serde(skip)]
    pub dataset: Dataset,
    games: usize,
    positions: usize,
    scored_positions: u64,
    /// The games that were merged into an earlier one.
    pub duplicates: usize,
    /// The games without a chosen teacher.
    pub left_out: usize,
    /// The scored positions that the choice of teachers leaves out.
    pub positions_left_out: u64,
    /// The games and scored positions that could not be read.
    #[serde(flatten)]
    pub rejects: Rejects,
}

impl Ingest {
    /// An ingest of all games in `inputs`.
    pub fn new(inputs: impl Into<Inputs>) -> Ingest {
        Ingest { inputs: inputs.into(), ..Ingest::default() }
    }

    setters! {
        /// Whose moves count. A dataset keeps no weights, so each must be 0 or 1.
        teachers: Teachers,
        /// The `.kfd` file to write. It may be one of the inputs, and then grows.
        output: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Reads the games.
    pub fn run(&self) -> Result<IngestResult> {
        if self.teachers.weights.values().any(|weight| ![0.0, 1.0].contains(weight)) {
            return Err(Error::usage("a dataset keeps each game's source, but no weights")
                .hint("give --weight to `train`; here only 0, which drops a source, counts"));
        }
        let destination = self.claim()?;
        let game = self.context.game_from([self.inputs.game()]);
        let result = self.context.on_threads(|| with_game!(game, K => self.ingest::<K>()))?;
        if let Some(destination) = destination {
            self.warn_of_repeats(destination.path(), &result);
            let is_kept_whole = self.keeps_whole(destination.path(), result.duplicates);
            result.dataset.save_to(&destination.growing(is_kept_whole))?;
        }
        Ok(result)
    }

    /// A dataset among the inputs may be replaced by one that has all of its games.
    fn claim(&self) -> Result<Option<Destination>> {
        let Some(output) = &self.output else { return Ok(None) };
        let may_grow =
            self.teachers == Teachers::default() && Kind::by_magic(output) == Some(Kind::Dataset);
        let inputs = self.inputs.paths();
        let spared = if may_grow { &[] } else { inputs };
        let destination = Destination::claim(output, Some(Kind::Dataset), spared, &self.context)?;
        if may_grow && inputs.iter().any(|input| input.is_dir() && lies_in(input, output)) {
            let name = output.display();
            self.context
                .warn(format_args!("{name} keeps its games, as it lies in an input folder"));
        }
        Ok(Some(destination))
    }

    /// Duplicate positions are not merged, so a command that is run again adds them again.
    fn warn_of_repeats(&self, output: &Path, result: &IngestResult) {
        let is_read = |input: &PathBuf| input.is_dir() && lies_in(input, output);
        if result.scored_positions > 0 && output.exists() && self.inputs.paths().iter().any(is_read)
        {
            let name = output.display();
            self.context.warn(format_args!(
                "a scored position that was both in {name} and in another input is now there twice"
            ));
        }
    }

    /// Whether the new dataset has all that the one at `output` has. Where two duplicates
    /// disagree, the earlier one is believed.
    fn keeps_whole(&self, output: &Path, duplicates: usize) -> bool {
        let is_it = |input: &PathBuf| {
            input.file_name() == output.file_name() && input.is_file() && lies_in(input, output)
        };
        let place = self.inputs.paths().iter().position(is_it);
        place.is_some_and(|place| place == 0 || duplicates == 0)
    }

    fn ingest<K: Kit>(&self) -> Result<IngestResult> {
        let inputs = self.inputs.beside(self.output.as_deref());
        let Ingested { dataset, duplicates, rejects } = inputs.ingest::<K>(&self.context)?;
        warn_of_unmatched(&self.teachers, &dataset, &self.context);
        let (distinct, scored) = (dataset.len(), dataset.scored.len());
        let chosen = self.teachers.select(dataset)?;
        Ok(IngestResult {
            games: chosen.len(),
            positions: chosen.positions(),
            scored_positions: chosen.scored.len(),
            duplicates,
            left_out: distinct - chosen.len(),
            positions_left_out: scored - chosen.scored.len(),
            rejects,
            dataset: Dataset::new(chosen),
        })
    }
}

impl Display for IngestResult {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}; ", contents(self.games, self.positions, self.scored_positions))?;
        write!(
            f,
            "{}, {} rejected",
            counted(self.duplicates, "duplicate"),
            count(self.rejects.rejected)
        )?;
        if self.left_out > 0 {
            write!(f, ", {} without a chosen teacher", count(self.left_out))?;
        }
        match self.positions_left_out {
            0 => Ok(()),
            scored => write!(f, ", {} not chosen", counted(scored, "scored position")),
        }
    }
}
