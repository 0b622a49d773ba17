use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use kifuforge_arena::Strength;
use kifuforge_store::FileError;
use serde::Serialize;

use super::trainer::Trainer;
use super::trial::Trial;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Companions, DEMO_MODEL, Destination, FOLDER_REPORT, Kind, check_folder};
use crate::inputs::Dataset;
use crate::measuring::Evaluation;
use crate::pages::Report;
use crate::records::Ingest;
use crate::setters::setters;
use crate::text::{count, lossy};

const TRAINING_SET: &str = "train.kfd";
const TEST_SET: &str = "test.kfd";

/// An empty file, by which a later demo knows that it may replace the others.
const MARK: &str = ".kifuforge-demo";

/// One game in this many is kept for the test.
const TEST_EVERY: usize = 10;

/// Ingests, trains, evaluates and plays a match, on games that are built in.
#[derive(Clone)]
pub struct Demo {
    folder: PathBuf,
    context: Context,
}

/// What a [`Demo`] made and measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DemoResult {
    /// The model's file.
    #[serde(serialize_with = "lossy")]
    pub model: PathBuf,
    /// The positions that it learned from.
    pub positions: u64,
    /// How often it finds the teacher's move in the test set, from 0 to 1.
    pub top1: f64,
    /// The built-in player that it met.
    pub opponent: &'static str,
    /// How it fared.
    #[serde(rename = "match")]
    pub strength: Strength,
    /// The page that shows it.
    #[serde(serialize_with = "lossy")]
    pub report: PathBuf,
    /// The time that all of it took.
    pub seconds: f64,
}

impl Demo {
    /// A demo that leaves its datasets, model, match log and report in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Demo {
        Demo { folder: folder.into(), context: Context::new() }
    }

    setters! {
        /// The common settings. Each stage is told as an [`Event::Step`](crate::Event::Step).
        context: impl Into<Context>,
    }

    /// Runs all stages.
    pub fn run(&self) -> Result<DemoResult> {
        let (started, context) = (Instant::now(), &self.context);
        self.claim_folder()?;
        let path = self.folder.join(DEMO_MODEL);
        let destination = Destination::claim(&path, Some(Kind::Model), &[], context)?;

        let games =
            Ingest::new(Dataset::demo(context.game_from([]))?).context(context).run()?.dataset;
        let training = self.save(games.filter(|game| game % TEST_EVERY != 0), TRAINING_SET)?;
        let test = self.save(games.filter(|game| game % TEST_EVERY == 0), TEST_SET)?;
        let (games, held_out) = (count(training.len()), count(test.len()));
        context.step(format!(
            "ingest  {games} games of self-play to train on, and {held_out} to test on"
        ));

        let trained =
            Trainer::default().context(context).fit(&training.into(), Some(&destination))?;
        let (mut model, positions) = (trained.model, trained.positions);
        model.name = "model".to_owned();
        context.step(format!("train   learned from {} positions", count(positions)));

        let top1 = Evaluation::new(&model, test).exact(0).context(context).run()?.overall().top1;
        let [mean, low, high] = [top1.mean, top1.low, top1.high].map(|share| 100.0 * share);
        context.step(format!(
            "eval    finds the teacher's move in {mean:.1}% ({low:.1} to {high:.1}) at depth 1"
        ));

        let trial = Trial::play(&model, &path, context)?;
        context.step(format!("match   {trial}"));

        let report = Report::new([&self.folder]).context(context).write()?;
        let (Trial { opponent, strength, .. }, seconds) = (trial, started.elapsed().as_secs_f64());
        Ok(DemoResult {
            model: path,
            positions,
            top1: top1.mean,
            opponent,
            strength,
            report,
            seconds,
        })
    }

    fn save(&self, games: Dataset, name: &str) -> Result<Dataset> {
        let path = self.folder.join(name);
        games.save_to(&Destination::claim(&path, Some(Kind::Dataset), &[], &self.context)?)?;
        Ok(games)
    }

    /// Makes the folder the demo's, unless that would cost somebody else a file.
    fn claim_folder(&self) -> Result<()> {
        check_folder(&self.folder)?;
        let (mark, model) = (self.folder.join(MARK), self.folder.join(DEMO_MODEL));
        let Companions { checkpoint, metrics, trial, .. } = Companions::of(&model);
        let named = [TRAINING_SET, TEST_SET, FOLDER_REPORT].map(|name| self.folder.join(name));
        let mut files = [model, checkpoint, metrics, trial].into_iter().chain(named);
        if let Some(file) = files.find(|file| file.exists() && !mark.exists()) {
            let refusal = Error::usage(format!("{} is not from a demo", file.display()));
            return Err(refusal.hint("give --out a folder of its own"));
        }
        fs::create_dir_all(&self.folder).map_err(FileError::writing(&self.folder))?;
        Ok(fs::write(&mark, "").map_err(FileError::writing(&mark))?)
    }
}
