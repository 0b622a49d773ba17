//! One run of an [`Improvement`], from wherever the last one ended.

use kifuforge_arena::{
    ArenaError, Champions, Gate, LockedChampions, Match, MatchOptions, Ruling, Strength,
};
use kifuforge_dataset::Dataset;
use kifuforge_game::{FeatureSet, Game, Tactics};
use kifuforge_model::Model;
use kifuforge_store::{Digest, FileError, FormatError};
use rand::RngExt;

use super::error::ImproveError;
use super::folder::{CHECKPOINT, Folder, GAMES, MATCH_LOG, METRICS, Task, remove};
use super::improvement::Improvement;
use super::journal::{Generation, Journal};
use super::timer::{Activity, Timer};
use crate::error::TrainError;
use crate::generate::{GenerateError, JobOptions, Parts, SelfPlay};
use crate::metrics::Metrics;
use crate::seeds::{Purpose, generator};
use crate::training::Training;

const MOST_GATE_GAMES: u64 = 10_000;

impl<F: FeatureSet<Game: Tactics>> Improvement<'_, F> {
    /// Makes generations until the budget is used, and tells `report` what it is doing.
    pub fn run(&self, report: &mut (dyn FnMut(Activity) + Send)) -> Result<Journal, ImproveError> {
        Session::open(self, report)?.finish()
    }
}

struct Session<'a, F: FeatureSet> {
    job: &'a Improvement<'a, F>,
    folder: Folder<'a>,
    champions: LockedChampions,
    timer: Timer<'a>,
}

impl<'a, F: FeatureSet<Game: Tactics>> Session<'a, F> {
    fn open(
        job: &'a Improvement<'a, F>,
        report: &'a mut (dyn FnMut(Activity) + Send),
    ) -> Result<Self, ImproveError> {
        let (path, game) = (job.folder, F::Game::NAME);
        let folder = Folder::lock(path, &mut || report(Activity::Waiting))?;
        let journal = Journal::load(path)?;
        if let Some(journal) = &journal {
            if journal.game != game {
                let cause = FormatError::OtherGame { found: journal.game.clone(), expected: game };
                return Err(cause.in_file(path).into());
            }
            if job.init.is_some_and(|init| init.digest() != journal.start) {
                return Err(ImproveError::OtherStart(path.to_owned()));
            }
        }
        let champions = Champions::new(path, game).lock(|| report(Activity::Waiting))?;
        let journal = journal.map_or_else(|| begin(job, &folder, &champions), Ok)?;
        journal.generations.iter().for_each(|generation| report(Activity::Finished(generation)));
        Ok(Session { job, folder, champions, timer: Timer::new(path, journal, report) })
    }

    fn finish(mut self) -> Result<Journal, ImproveError> {
        while let Some((task, teacher)) = self.next_task()? {
            let outcome = self.make(&task, &teacher);
            let seconds = self.timer.seconds() - task.began;
            let journal = &mut self.timer.journal;
            let outcome =
                outcome.map(|made| journal.generations.push(Generation { seconds, ..made }));
            let saved = journal.save(self.job.folder);
            outcome?;
            saved?;
            (self.timer.report)(Activity::Finished(&journal.generations[task.number - 1]));
        }
        Ok(self.timer.journal)
    }

    /// The unfinished generation, or else a new one if there is time for it, with its teacher.
    fn next_task(&mut self) -> Result<Option<(Task, Model<F>)>, ImproveError> {
        let (job, journal) = (self.job, &self.timer.journal);
        let number = journal.generations.len() + 1;
        let champion = match champion(&self.champions)? {
            Some(champion) => champion,
            None => self.shipped(journal.champion())?,
        };
        if let Some(task) = self.folder.task()?.filter(|task| task.number == number) {
            let teacher = task.teacher.unwrap_or(journal.champion());
            // A kill just after the gate leaves the generation's own model as the champion. Any
            // other change, such as a rollback, makes the generation begin again.
            let current = champion.digest();
            if current == teacher
                || self.generation(number).is_some_and(|own| own.digest() == current)
            {
                let teacher = self.shipped(teacher)?;
                if task.settings != self.settings(&teacher) {
                    return Err(ImproveError::OtherSettings(job.folder.to_owned()));
                }
                return Ok(Some((task, teacher)));
            }
            Parts::beside(&self.folder.work(GAMES)).abandon::<F::Game>();
        }
        self.tidy()?;

        let began = self.timer.seconds();
        let left = job.budget.as_secs_f64() - began;
        let games = self.timer.journal.next_games(job.first_games, job.most_games, left);
        let Some(games) = games.filter(|_| number <= job.generations) else { return Ok(None) };
        let (teacher, settings) = (Some(champion.digest()), self.settings(&champion));
        let task = Task { number, games, began, teacher, settings };
        self.folder.begin(&task)?;
        Ok(Some((task, champion)))
    }

    /// Removes what no later generation needs, but no model that is not the run's own.
    fn tidy(&self) -> Result<(), FileError> {
        let journal = &self.timer.journal;
        let done = journal.generations.len();
        if let Some(older) = done.checked_sub(1) {
            let own = journal.generations[..older].last().map_or(journal.start, |made| made.model);
            if self.generation(older).is_some_and(|found| found.digest() == own) {
                remove(&self.folder.model(older))?;
            }
        }
        // The model of an abandoned generation is known by the model that it was trained from.
        if let Some(init) = self.generation(done + 1).and_then(|found| found.provenance.init)
            && (init == journal.last_model() || self.shipped(init).is_ok())
        {
            remove(&self.folder.model(done + 1))?;
        }
        self.folder.clear_work()
    }

    /// The model in the file of a generation, if there is one.
    fn generation(&self, number: usize) -> Option<Model<F>> {
        Model::load(&self.folder.model(number)).ok()
    }

    /// A model that is or was the champion.
    fn shipped(&self, model: Digest) -> Result<Model<F>, FileError> {
        Model::load(&self.champions.champions().file_of::<F::Game>(model))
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

    fn make(&mut self, task: &Task, teacher: &Model<F>) -> Result<Generation, ImproveError> {
        let Task { number, games, .. } = *task;
        let path = self.folder.model(number);
        if !path.exists() {
            let dataset = self.play(task, teacher)?;
            self.train(number, teacher, &dataset)?.save(&path)?;
        }
        let model = Model::load(&path)?;
        Ok(Generation {
            number,
            games,
            seconds: 0.0,
            metrics: Metrics::load(&self.folder.work(METRICS))?.0,
            strength: self.measure(number, [&model, teacher])?,
            shipped: self.gate(number, &model)?,
            model: model.digest(),
            teacher: teacher.digest(),
        })
    }

    fn play(&mut self, task: &Task, model: &Model<F>) -> Result<Dataset<F::Game>, ImproveError> {
        let job = self.job;
        let mut teacher = (job.teacher)(model);
        let has_rows = model.network().is_some_and(|network| !network.is_blank());
        teacher.has_estimates &=
            has_rows || model.weights().values().iter().any(|&weight| weight != 0);
        let mut games = SelfPlay::new(teacher, task.games, job.variety.clone());
        (games.seed, games.openings) = (self.seeds(task.number)[0], job.branches);

        let (path, stop) = (self.folder.work(GAMES), job.stop.clone());
        let work = JobOptions { output: Some(&path), stop, ..JobOptions::default() };
        match games.run(&work, &mut |_, _| self.timer.working("playing")) {
            Err(GenerateError::Interrupted { .. }) => Err(ImproveError::Interrupted(task.number)),
            made => Ok(made?),
        }
    }

    /// Goes on from the last generation whether or not it passed, so that small gains add up.
    /// If the champion was changed between runs, as by a rollback, it goes on from that.
    fn train(
        &mut self,
        number: usize,
        teacher: &Model<F>,
        games: &Dataset<F::Game>,
    ) -> Result<Model<F>, ImproveError> {
        let init = if teacher.digest() == self.timer.journal.champion() {
            Model::load(&self.folder.model(number - 1))?
        } else {
            teacher.clone()
        };
        let checkpoint = self.folder.work(CHECKPOINT);
        let mut training = Training::new(games, self.job.recipe);
        (training.seed, training.init) = (self.seeds(number)[1], Some(&init));
        (training.solver, training.checkpoint) = (self.job.solver, Some(&*checkpoint));
        training.stop = self.job.stop.clone();
        let timer = &mut self.timer;
        let trained = match training.run(&mut |_| timer.working("training")) {
            Err(TrainError::Interrupted) => return Err(ImproveError::Interrupted(number)),
            trained => trained?,
        };
        trained.metrics.save(&self.folder.work(METRICS), trained.model.digest())?;
        Ok(trained.model)
    }

    /// A test that stops at a pass overstates the lead, so the Elo comes from a match of its own.
    fn measure(&mut self, number: usize, models: [&Model<F>; 2]) -> Result<Strength, ImproveError> {
        let job = self.job;
        let mut options = match_options(job, job.match_games, self.seeds(number)[2]);
        options.log = Some(self.folder.work(MATCH_LOG));
        let entrants =
            models.map(|model| (job.teacher)(model).entrant.with_limits(job.limits.clone()));
        let run = Match::new(entrants.into(), job.openings, options)?;
        let log = run.play(|_| self.timer.working("measuring"))?.log;
        let strength = log.is_complete().then(|| log.pentanomial([0, 1]).strength());
        strength.ok_or(ImproveError::Interrupted(number))
    }

    fn gate(&mut self, number: usize, model: &Model<F>) -> Result<bool, ImproveError> {
        let gate = gate(self.job, self.seeds(number)[3])?;
        let gate = gate.with_notes(vec![format!("Generation {number} of `kifuforge improve`.")]);
        match gate.offer(model, &self.champions, |_| self.timer.working("gating"))?.ruling {
            Ruling::Interrupted => Err(ImproveError::Interrupted(number)),
            ruling => Ok(ruling.is_shipped() || ruling == Ruling::AlreadyChampion),
        }
    }

    /// The seeds of a generation's games, training, match and gate.
    fn seeds(&self, number: usize) -> [u64; 4] {
        generator(self.job.seed, Purpose::Generation, number as u64).random()
    }
}

fn champion<F: FeatureSet>(locked: &LockedChampions) -> Result<Option<Model<F>>, ArenaError> {
    let load = |path: std::path::PathBuf| Model::load(&path).map_err(ArenaError::DamagedChampion);
    locked.champions().current()?.map(load).transpose()
}

/// Makes the first model both the champion and generation 0.
fn begin<F: FeatureSet<Game: Tactics>>(
    job: &Improvement<F>,
    folder: &Folder,
    champions: &LockedChampions,
) -> Result<Journal, ImproveError> {
    folder.check_unused()?;
    let start = match (job.init, champion::<F>(champions)?) {
        (Some(init), Some(champion)) if init.digest() != champion.digest() => {
            return Err(ImproveError::OtherStart(job.folder.to_owned()));
        }
        (Some(init), _) => init.clone(),
        (None, Some(champion)) => champion,
        (None, None) => job.recipe.untrained()?,
    };
    let (first, digest) = (folder.model(0), start.digest());
    if first.exists() && !Model::<F>::load(&first).is_ok_and(|found| found.digest() == digest) {
        return Err(ImproveError::ForeignFile(first));
    }
    gate(job, 0)?.offer(&start, champions, |_| {})?;
    start.save(&first)?;
    let journal = Journal::new(F::Game::NAME, digest);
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
