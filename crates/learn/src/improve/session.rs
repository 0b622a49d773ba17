//! One run of an [`Improvement`], from wherever the last one ended.

use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_arena::{Champions, Gate, LockedChampions, Match, MatchOptions, Ruling, Strength};
use kifuforge_dataset::Dataset;
use kifuforge_game::{FeatureSet, Game, Tactics};
use kifuforge_model::Model;
use kifuforge_store::{Digest, FileError, FormatError};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::clerk::Clerk;
use super::{Activity, Generation, ImproveError, Improvement, Journal};
use crate::seeds::{Purpose, generator};
use crate::{GenerateError, JobOptions, Metrics, SelfPlay, TrainError, Training, json};

/// The folder of the generation in hand. Deleting it loses that generation and no more.
pub(super) const WORK: &str = "work";

const MOST_GATE_GAMES: u64 = 10_000;

/// What is fixed when a generation begins, so that every later run makes the same one.
#[derive(Serialize, Deserialize)]
struct Task {
    number: usize,
    games: u64,
    /// The journal's seconds at its beginning.
    began: f64,
    /// The hash of all else that it depends on.
    settings: Digest,
}

pub(super) struct Session<'a, F: FeatureSet> {
    job: &'a Improvement<'a, F>,
    champions: LockedChampions,
    clerk: Clerk<'a>,
}

impl<'a, F: FeatureSet<Game: Tactics>> Session<'a, F> {
    pub(super) fn open(
        job: &'a Improvement<'a, F>,
        report: &'a mut (dyn FnMut(Activity) + Send),
    ) -> Result<Self, ImproveError> {
        let (folder, game) = (job.folder, F::Game::NAME);
        let champions = Champions::new(folder, game).lock(|| report(Activity::Waiting))?;
        let journal = match Journal::load(folder)? {
            Some(journal) if journal.game != game => {
                let cause = FormatError::OtherGame { found: journal.game, expected: game };
                return Err(cause.in_file(folder).into());
            }
            Some(journal) if job.init.is_some_and(|init| init.digest() != journal.start) => {
                return Err(ImproveError::OtherStart(folder.to_owned()));
            }
            Some(journal) => journal,
            None => begin(job, &champions)?,
        };
        journal.generations.iter().for_each(|generation| report(Activity::Finished(generation)));
        Ok(Session { job, champions, clerk: Clerk::new(folder, journal, report) })
    }

    pub(super) fn finish(mut self) -> Result<Journal, ImproveError> {
        while let Some(task) = self.next_task()? {
            let outcome = self.make(&task);
            let seconds = self.clerk.seconds() - task.began;
            let journal = &mut self.clerk.journal;
            let outcome =
                outcome.map(|made| journal.generations.push(Generation { seconds, ..made }));
            let saved = journal.save(self.job.folder);
            outcome?;
            saved?;
            (self.clerk.report)(Activity::Finished(&journal.generations[task.number - 1]));
        }
        Ok(self.clerk.journal)
    }

    /// The unfinished generation, or else a new one if there is time for it.
    fn next_task(&mut self) -> Result<Option<Task>, ImproveError> {
        let (job, path) = (self.job, self.work("task.json"));
        let number = self.clerk.journal.generations.len() + 1;
        let settings = self.settings(&self.teacher(number)?);
        if path.exists() {
            let task: Task = json::read(&path)?;
            if task.number == number {
                let refusal = || ImproveError::OtherSettings(job.folder.to_owned());
                return (task.settings == settings).then_some(Some(task)).ok_or_else(refusal);
            }
        }
        self.tidy()?;

        let began = self.clerk.seconds();
        let left = job.budget.as_secs_f64() - began;
        let games = self.clerk.journal.next_games(job.first_games, job.most_games, left);
        let Some(games) = games.filter(|_| number <= job.generations) else { return Ok(None) };
        let task = Task { number, games, began, settings };
        let folder = job.folder.join(WORK);
        fs::create_dir_all(&folder).map_err(FileError::writing(&folder))?;
        json::write(&path, &task)?;
        Ok(Some(task))
    }

    /// Removes what no later generation needs. The task goes last, as it marks the rest as old.
    fn tidy(&self) -> Result<(), FileError> {
        let done = self.clerk.journal.generations.len();
        let older = done.checked_sub(1).map(|number| model_file(self.job.folder, number));
        let games = ["games.kfd", "training.kfc", "metrics.json", "match.jsonl", "task.json"];
        let unfinished = model_file(self.job.folder, done + 1);
        for path in older.into_iter().chain([unfinished]).chain(games.map(|name| self.work(name))) {
            if path.exists() {
                fs::remove_file(&path).map_err(FileError::writing(&path))?;
            }
        }
        // Whatever else is in there is the user's.
        let _ = fs::remove_dir(self.job.folder.join(WORK));
        Ok(())
    }

    fn settings(&self, teacher: &Model<F>) -> Digest {
        let job = self.job;
        let training = (job.recipe.to_toml(), &job.variety, job.branches.map(Dataset::digest));
        let matches = (&job.limits, job.match_games, job.sprt, job.seed);
        let teaching = (job.teacher)(teacher).description();
        Digest::of(
            &serde_json::to_vec(&(teaching, training, matches)).expect("settings are plain data"),
        )
    }

    fn make(&mut self, task: &Task) -> Result<Generation, ImproveError> {
        let Task { number, games, .. } = *task;
        let teacher = self.teacher(number)?;
        let path = model_file(self.job.folder, number);
        if !path.exists() {
            let dataset = self.play(task, &teacher)?;
            self.train(number, &dataset)?.save(&path)?;
        }
        let model = Model::load(&path)?;
        Ok(Generation {
            number,
            games,
            seconds: 0.0,
            metrics: Metrics::load(&self.work("metrics.json"))?.0,
            strength: self.measure(number, [&model, &teacher])?,
            shipped: self.gate(number, &model)?,
            model: model.digest(),
            teacher: teacher.digest(),
        })
    }

    /// The last model that passed. The folder's champion may be a step ahead after a kill.
    fn teacher(&self, number: usize) -> Result<Model<F>, FileError> {
        let Journal { start, generations, .. } = &self.clerk.journal;
        let passed = generations[..number - 1].iter().rfind(|generation| generation.shipped);
        let digest = passed.map_or(*start, |generation| generation.model);
        Model::load(&self.champions.champions().file_of::<F::Game>(digest))
    }

    fn play(&mut self, task: &Task, model: &Model<F>) -> Result<Dataset<F::Game>, ImproveError> {
        let job = self.job;
        let mut teacher = (job.teacher)(model);
        teacher.has_estimates &= model.weights().values().iter().any(|&weight| weight != 0);
        let mut games = SelfPlay::new(teacher, task.games, job.variety.clone());
        (games.seed, games.openings) = (self.seeds(task.number)[0], job.branches);

        let (path, stop) = (self.work("games.kfd"), job.stop.clone());
        let work = JobOptions { output: Some(&path), stop, ..JobOptions::default() };
        match games.run(&work, &mut |_, _| self.clerk.working("playing")) {
            Err(GenerateError::Interrupted { .. }) => Err(ImproveError::Interrupted(task.number)),
            made => Ok(made?),
        }
    }

    /// Goes on from the last generation whether or not it passed, so that small gains add up.
    fn train(&mut self, number: usize, games: &Dataset<F::Game>) -> Result<Model<F>, ImproveError> {
        let init = Model::load(&model_file(self.job.folder, number - 1))?;
        let checkpoint = self.work("training.kfc");
        let mut training = Training::new(games, self.job.recipe);
        (training.seed, training.init) = (self.seeds(number)[1], Some(&init));
        (training.solver, training.checkpoint) = (self.job.solver, Some(&*checkpoint));
        training.stop = self.job.stop.clone();
        let clerk = &mut self.clerk;
        let trained = match training.run(&mut |_| clerk.working("training")) {
            Err(TrainError::Interrupted) => return Err(ImproveError::Interrupted(number)),
            trained => trained?,
        };
        trained.metrics.save(&self.work("metrics.json"), trained.model.digest())?;
        Ok(trained.model)
    }

    /// A test that stops at a pass overstates the lead, so the Elo comes from a match of its own.
    fn measure(&mut self, number: usize, models: [&Model<F>; 2]) -> Result<Strength, ImproveError> {
        let job = self.job;
        let mut options = match_options(job, job.match_games, self.seeds(number)[2]);
        options.log = Some(self.work("match.jsonl"));
        let entrants =
            models.map(|model| (job.teacher)(model).entrant.with_limits(job.limits.clone()));
        let run = Match::new(entrants.into(), job.openings, options)?;
        let log = run.play(|_| self.clerk.working("measuring"))?.log;
        let strength = log.is_complete().then(|| log.pentanomial([0, 1]).strength());
        strength.ok_or(ImproveError::Interrupted(number))
    }

    fn gate(&mut self, number: usize, model: &Model<F>) -> Result<bool, ImproveError> {
        let gate = gate(self.job, self.seeds(number)[3])?;
        let gate = gate.with_notes(vec![format!("Generation {number} of `kifuforge improve`.")]);
        match gate.offer(model, &self.champions, |_| self.clerk.working("gating"))?.ruling {
            Ruling::Interrupted => Err(ImproveError::Interrupted(number)),
            ruling => Ok(ruling.is_shipped() || ruling == Ruling::AlreadyChampion),
        }
    }

    /// The seeds of a generation's games, training, match and gate.
    fn seeds(&self, number: usize) -> [u64; 4] {
        generator(self.job.seed, Purpose::Generation, number as u64).random()
    }

    fn work(&self, name: &str) -> PathBuf {
        self.job.folder.join(WORK).join(name)
    }
}

/// Makes the first model both the champion and generation 0.
fn begin<F: FeatureSet<Game: Tactics>>(
    job: &Improvement<F>,
    champions: &LockedChampions,
) -> Result<Journal, ImproveError> {
    let work = job.folder.join(WORK);
    if fs::read_dir(&work).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(ImproveError::Occupied(work));
    }
    let champion = champions.champions().current()?.map(|path| Model::load(&path)).transpose()?;
    let start = match (job.init, champion) {
        (Some(init), Some(champion)) if init.digest() != champion.digest() => {
            return Err(ImproveError::OtherStart(job.folder.to_owned()));
        }
        (Some(init), _) => init.clone(),
        (None, Some(champion)) => champion,
        (None, None) => job.recipe.untrained()?,
    };
    gate(job, 0)?.offer(&start, champions, |_| {})?;
    start.save(&model_file(job.folder, 0))?;
    let journal = Journal::new(F::Game::NAME, start.digest());
    journal.save(job.folder)?;
    Ok(journal)
}

fn gate<'a, F: FeatureSet>(
    job: &'a Improvement<F>,
    seed: u64,
) -> Result<Gate<'a, F>, ImproveError> {
    let mut options = match_options(job, MOST_GATE_GAMES, seed);
    options.sprt = Some(job.sprt);
    let seat = |model: &Model<F>| (job.teacher)(model).entrant.with_limits(job.limits.clone());
    Ok(Gate::new(seat, job.openings, options)?)
}

fn match_options<F: FeatureSet>(job: &Improvement<F>, games: u64, seed: u64) -> MatchOptions {
    let mut options = MatchOptions::games(games);
    (options.seed, options.threads, options.stop) = (seed, job.threads, job.stop.clone());
    options
}

fn model_file(folder: &Path, generation: usize) -> PathBuf {
    folder.join(format!("generation-{generation}.kfm"))
}
