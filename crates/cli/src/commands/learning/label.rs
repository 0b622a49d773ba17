use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kifuforge_learn::Labelling;

use super::teaching::{TeachingFlags, WorkFlags};
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::options::Options;
use crate::players::game_of;

/// Search or solve the positions of existing games, so that the search becomes their teacher
#[derive(Args)]
#[command(
    after_help = "Example:\n  kifuforge label games/ --depth 6 --solve 16 -o labelled.kfd\n\n\
    After Ctrl-C or a kill, the same command goes on."
)]
pub(crate) struct Label {
    /// Record files, datasets, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    work: WorkFlags,
    /// Leave the positions before this ply as they are
    #[arg(long, value_name = "PLY", default_value_t = 0)]
    from_ply: usize,
    #[command(flatten)]
    teacher: TeachingFlags,
}

impl Label {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let game = options.game_from([inputs::game_of(&self.inputs), game_of(&self.teacher.model)]);
        with_game!(game, K => self.label::<K>(options))
    }

    fn label<K: Kit>(self, options: &Options) -> Result<()> {
        self.work.check(&self.inputs, &self.teacher)?;
        let (teacher, dataset) = (self.teacher.teacher::<K>()?, inputs::load::<K>(&self.inputs)?);
        let mut job = Labelling::new(teacher, &dataset);
        job.from_ply = self.from_ply;
        self.work.run(options, "labelling", |work, report| job.run(work, report))
    }
}
