use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::{Exam, ExamOptions, Scorecard};
use kifuforge_dataset::{Dataset, Ingester};
use kifuforge_search::Limits;
use kifuforge_store::FileError;
use serde_json::json;

use super::recipes::open_recipe;
use super::train::train_to;
use super::trial::Trial;
use crate::commands::showing::write_report;
use crate::companions::{Companions, DEMO_MODEL, FOLDER_REPORT};
use crate::destination;
use crate::exit::Usage;
use crate::games::{Kit, demo_games, with_game};
use crate::options::Options;
use crate::output::{self, count};
use crate::players::Brain;

const TRAINING_SET: &str = "train.kfd";
const TEST_SET: &str = "test.kfd";

/// An empty file, by which a later demo knows that it may replace the others.
const MARK: &str = ".kifuforge-demo";

/// One game in so many is kept for the test.
const TEST_EVERY: usize = 10;

/// Ingest, train, evaluate and play a match, on games that are built in
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge demo --out first-try")]
pub(crate) struct Demo {
    /// The folder for the datasets, the model, the match log and the report
    #[arg(long, value_name = "DIR", default_value = "kifuforge-demo")]
    out: PathBuf,
}

impl Demo {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        with_game!(options.game_from([]), K => self.show::<K>(options))
    }

    fn show<K: Kit>(self, options: &Options) -> Result<()> {
        let started = Instant::now();
        self.claim_folder()?;
        let tell = |text: String| output::step(options, text);

        let (training, test) = self.ingest::<K>()?;
        let (games, held_out) = (count(training.len()), count(test.len()));
        tell(format!("ingest  {games} games of self-play to train on, and {held_out} to test on"));

        let path = self.out.join(DEMO_MODEL);
        let trained =
            train_to(&path, &training, &open_recipe::<K>("default")?, None, options.seed)?;
        tell(format!("train   learned from {} positions", count(trained.positions)));

        let brain = Brain::<K>::of_model("model", trained.model);
        let top1 = evaluate(&brain, &test, options)?.overall.top1;
        let [mean, low, high] = [top1.mean, top1.low, top1.high].map(|share| 100.0 * share);
        tell(format!(
            "eval    finds the teacher's move in {mean:.1}% ({low:.1} to {high:.1}) at depth 1"
        ));

        let trial = Trial::play(&brain, &path, options)?;
        tell(format!("match   {}", trial.text()));

        let report = self.out.join(FOLDER_REPORT);
        write_report::<K>(&self.out, &report)?;

        let seconds = started.elapsed().as_secs_f64();
        let json = json!({
            "model": path.to_string_lossy(),
            "positions": trained.positions,
            "top1": top1.mean,
            "opponent": trial.opponent,
            "match": trial.strength,
            "report": report.to_string_lossy(),
            "seconds": seconds,
        });
        let (path, report) = (path.display(), report.display());
        let text = format!(
            "\nThat took {seconds:.0} s. To play the model yourself:\n  kifuforge play --white {path}\n\
             To see what it learned, open {report}"
        );
        output::result(options, &json, text)
    }

    /// Makes the folder the demo's, unless that would cost somebody else a file.
    fn claim_folder(&self) -> Result<()> {
        destination::check_folder(&self.out)?;
        let (mark, model) = (self.out.join(MARK), self.out.join(DEMO_MODEL));
        let Companions { checkpoint, metrics, trial, .. } = Companions::of(&model);
        let named = [TRAINING_SET, TEST_SET, FOLDER_REPORT].map(|name| self.out.join(name));
        let mut files = [model, checkpoint, metrics, trial].into_iter().chain(named);
        if let Some(file) = files.find(|file| file.exists() && !mark.exists()) {
            let file = file.display();
            bail!(Usage(format!(
                "{file} is not from a demo\n  hint: give --out a folder of its own"
            )));
        }
        fs::create_dir_all(&self.out).map_err(FileError::writing(&self.out))?;
        Ok(fs::write(&mark, "").map_err(FileError::writing(&mark))?)
    }

    /// Replays the games, drops duplicates, and saves them as a training and a test set.
    fn ingest<K: Kit>(&self) -> Result<(Dataset<K>, Dataset<K>)> {
        let mut ingester = Ingester::new();
        ingester.add_dataset(demo_games::<K>()?);
        let mut training = ingester.finish();
        let mut test = training.clone();
        training.retain(|game| game % TEST_EVERY != 0);
        test.retain(|game| game % TEST_EVERY == 0);
        training.save(&self.out.join(TRAINING_SET))?;
        test.save(&self.out.join(TEST_SET))?;
        Ok((training, test))
    }
}

fn evaluate<K: Kit>(brain: &Brain<K>, test: &Dataset<K>, options: &Options) -> Result<Scorecard> {
    let mut limits = Limits::depth(1);
    limits.solve = Some(0);
    let mut settings = ExamOptions::default();
    settings.threads = options.threads();
    let exam = Exam::new(brain.entrant().with_limits(limits), settings);
    Ok(exam.sit(test.records(), |_| {})?)
}
