use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde::Serialize;

use crate::destination;
use crate::exit::Usage;
use crate::games::{Kit, with_game};
use crate::inputs::{self, Ingested, Rejects, TeacherFlags};
use crate::kinds::Kind;
use crate::options::Options;
use crate::output::{self, count, counted};

/// Replay records, drop duplicate games and store the rest as a dataset
#[derive(Args)]
#[command(after_help = "Examples:\n  kifuforge ingest wthor/ club.pgn -o games.kfd\n  \
                        kifuforge ingest wthor.zip --years 2000- --winner-only -o winners.kfd")]
pub(crate) struct Ingest {
    /// Record files, datasets, folders, zip or gzip archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The dataset to write
    #[arg(short, long, value_name = "F.kfd")]
    output: PathBuf,
    /// Fail at a bad game instead of skipping it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    teachers: TeacherFlags,
}

#[derive(Serialize)]
struct Report {
    games: usize,
    positions: usize,
    duplicates: usize,
    /// The games without a chosen teacher.
    left_out: usize,
    #[serde(flatten)]
    rejects: Rejects,
}

impl Ingest {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        if self.teachers.teachers().weights.values().any(|weight| ![0.0, 1.0].contains(weight)) {
            let reason = "a dataset keeps each game's source, but no weights\n  \
                          hint: give --weight to `train`; here only 0, which drops a source, counts";
            bail!(Usage(reason.to_owned()));
        }
        // A dataset may be replaced by one that has all of its games.
        let keeps_all = self.teachers.teachers() == Default::default();
        let may_grow = keeps_all && Kind::by_magic(&self.output) == Some(Kind::Dataset);
        destination::check(&self.output, Kind::Dataset, self.inputs.iter().filter(|_| !may_grow))?;
        if may_grow && self.inputs.iter().any(|input| destination::lies_in(input, &self.output)) {
            let name = self.output.display();
            output::warn(format_args!("{name} keeps its games, as it lies in an input folder"));
        }
        with_game!(options.game_from([inputs::game_of(&self.inputs)]), K => self.ingest::<K>(options))
    }

    fn ingest<K: Kit>(self, options: &Options) -> Result<()> {
        let Ingested { dataset, duplicates, rejects } =
            inputs::ingest::<K>(&self.inputs, self.strict)?;
        let distinct = dataset.len();
        let dataset = self.teachers.teachers().select(dataset)?;
        dataset.save(&self.output)?;

        let (games, positions) = (dataset.len(), dataset.positions());
        let report = Report { games, positions, duplicates, left_out: distinct - games, rejects };
        let mut text = format!(
            "{}: {}, {}; {}, {} rejected",
            self.output.display(),
            counted(games, "game"),
            counted(positions, "position"),
            counted(duplicates, "duplicate"),
            count(report.rejects.rejected),
        );
        if report.left_out > 0 {
            text += &format!(", {} without a chosen teacher", count(report.left_out));
        }
        output::result(options, &report, text)
    }
}
