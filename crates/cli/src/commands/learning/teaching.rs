//! What `selfplay` and `label` share: the teacher, the shard and the output.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::Shard;
use kifuforge_dataset::Dataset;
use kifuforge_game::Record;
use kifuforge_learn::{GenerateError, Teacher, Work};
use kifuforge_search::Limits;
use serde_json::json;

use crate::champion::only_model_file;
use crate::destination;
use crate::exit::Usage;
use crate::games::Kit;
use crate::interrupt::on_ctrl_c;
use crate::kinds::Kind;
use crate::numbers::from_one;
use crate::options::Options;
use crate::output::{self, counted, warn};
use crate::outside::Outside;
use crate::players::Brain;
use crate::progress::Progress;

/// Who teaches, and how far it searches.
#[derive(Args)]
#[command(next_help_heading = "The teacher")]
pub(super) struct TeachingFlags {
    /// A model, a built-in player, or an outside engine such as nboard:COMMAND
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    pub(super) model: String,
    /// Plies to look ahead [default: 4 in Othello and shogi]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Positions to visit for each move
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    nodes: Option<u64>,
    /// Play perfectly from so many empty squares [default: twice the depth]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// Whether the search may skip hopeless lines [default: yes, but not in Othello to depth 10]
    #[arg(long, value_name = "true|false")]
    selective: Option<bool>,
    /// An outside engine's working folder
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A line to send to an outside engine after each start
    #[arg(long, value_name = "LINE")]
    option: Vec<String>,
}

impl TeachingFlags {
    pub(super) fn teacher<K: Kit>(&self) -> Result<Teacher<K>> {
        let mut limits = Limits::default();
        limits.nodes = self.nodes;
        limits.depth = self.depth.or(self.nodes.is_none().then_some(K::SELF_PLAY.depth));
        (limits.solve, limits.selective) = (self.solve, self.selective);
        match Outside::open(&self.model)? {
            Some(mut outside) => {
                outside.launch.folder.clone_from(&self.folder);
                outside.launch.options.clone_from(&self.option);
                Ok(Teacher::new(outside.entrant().with_limits(limits)))
            }
            None if self.folder.is_some() || !self.option.is_empty() => {
                bail!(Usage("--folder and --option are for outside engines".into()))
            }
            None => Ok(teacher_of(Brain::open(&self.model)?, limits)),
        }
    }
}

/// `brain` as a teacher that searches within `limits`.
pub(super) fn teacher_of<K: Kit>(brain: Brain<K>, limits: Limits) -> Teacher<K> {
    // A limit on nodes may cut a solve short.
    let always_solves = brain.solver(1).is_some() && limits.nodes.is_none();
    let exact_from = limits.solves_from().filter(|_| always_solves).unwrap_or(0);
    let has_estimates = brain.scores_in_units;
    let mut teacher = Teacher::new(brain.entrant().with_limits(limits));
    (teacher.has_estimates, teacher.exact_from) = (has_estimates, exact_from);
    teacher
}

/// Which games to make, and where they go.
#[derive(Args)]
pub(super) struct WorkFlags {
    /// The dataset to write
    #[arg(short, long, value_name = "FILE.kfd")]
    output: PathBuf,
    /// Make only part I of N, counted from 0, for `merge` to join
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
}

impl WorkFlags {
    /// Fails if the output cannot be written, or would replace the `inputs` or the teacher.
    pub(super) fn check(&self, inputs: &[PathBuf], teacher: &TeachingFlags) -> Result<()> {
        destination::check_plain(&self.output)?;
        let model = only_model_file(&teacher.model);
        destination::check(&self.output, Kind::Dataset, inputs.iter().chain(&model))
    }

    /// Runs `job` with a progress bar called `name`, and prints what it made.
    pub(super) fn run<K: Kit>(
        &self,
        options: &Options,
        name: &'static str,
        job: impl FnOnce(&Work, &mut dyn FnMut(u64, u64)) -> Result<Dataset<K>, GenerateError>,
    ) -> Result<()> {
        let started = Instant::now();
        let mut work = Work::default();
        (work.output, work.shard, work.stop) = (Some(&*self.output), self.shard, on_ctrl_c());
        let (mut progress, was_there) = (None, self.output.is_file());
        let made = job(&work, &mut |done, total| {
            let progress = progress.get_or_insert_with(|| {
                if was_there {
                    warn(format!("{} will be replaced", self.output.display()));
                }
                Progress::new(name, total)
            });
            progress.show(done, counted(done, "game"));
        });
        let was_done = progress.take().is_none() && was_there;
        let dataset = match made {
            Err(stop @ GenerateError::Interrupted { .. }) => {
                bail!("{stop}\n  hint: the same command goes on")
            }
            made => made?,
        };

        let has_score = |game: Record<K>| game.turns().iter().any(|turn| turn.label.is_some());
        if !dataset.is_empty() && !dataset.records().any(has_score) {
            warn("no position has a score: the teacher gave none, or was never asked");
        }
        let (games, positions, seconds) =
            (dataset.len(), dataset.positions(), started.elapsed().as_secs_f64());
        let outcome = if was_done { "kept the finished" } else { "wrote" };
        let content = format!("{}, {}", counted(games, "game"), counted(positions, "position"));
        let text = format!("{outcome} {}: {content}, in {seconds:.1} s", self.output.display());
        output::result(
            options,
            &json!({ "games": games, "positions": positions, "seconds": seconds }),
            text,
        )
    }
}
