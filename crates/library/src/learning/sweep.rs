use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_arena::Shard;
use kifuforge_search::Limits;
use kifuforge_store::{Digest, FileError};

use super::grid::Combination;
use super::recipe::Recipe;
use super::setting::{Setting, items};
use super::swept::{SweepRun, Swept};
use super::trainer::Trainer;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{FOLDER_REPORT, Kind, check_folder, check_unnamed, lies_in};
use crate::games::{Kit, with_game};
use crate::inputs::{Dataset, Inputs, TypedDataset};
use crate::measuring::{Match, MatchResult, setup};
use crate::models::{Model, ModelRef};
use crate::pages::Report;
use crate::players::Player;
use crate::setters::setters;

/// The logs of the round robin, and of the winner's second match.
const LOGS: [&str; 2] = ["ranking.jsonl", "rematch.jsonl"];

/// Trains a model for each combination of some settings, and ranks them by a round robin.
///
/// The best of many is flattered by chance, so the winner then meets the runner-up again on
/// openings that the ranking did not use. The same job resumes, and one with more values trains
/// and plays only what is new.
#[derive(Clone, Default)]
#[doc(alias("grid search", "hyperparameter"))]
pub struct Sweep {
    folder: PathBuf,
    recipe: Recipe,
    /// The values of each key.
    grid: Vec<(String, Vec<Setting>)>,
    init: Option<ModelRef>,
    limits: Limits,
    games: Option<u64>,
    openings: Option<Inputs>,
    shard: Option<Shard>,
    context: Context,
}

impl Sweep {
    /// A sweep that keeps its models, its logs and its report in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Sweep {
        Sweep { folder: folder.into(), ..Sweep::default() }
    }

    /// Tries each of some `values` for `key`. They are as in [`Recipe::set`], with commas between.
    #[must_use]
    pub fn set(mut self, key: &str, values: &str) -> Sweep {
        let settings = items(values).into_iter().map(|value| Setting::new(key, value));
        self.grid.push((key.to_owned(), settings.collect()));
        self
    }

    setters! {
        /// The recipe whose keys are set.
        recipe: Recipe,
        /// A model that each training starts from.
        init: impl Into<ModelRef>,
        /// The limits of all models. The default is depth 4.
        limits: Limits,
        /// The games between each two models. The default is 1,000.
        games: u64,
        /// The opening suite, half of which is kept for the rematch. The default is the game's own.
        openings: impl Into<Inputs>,
        /// Trains only this part of the models, and plays no match.
        shard: Shard,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Trains on `games`, and plays the matches.
    pub fn run(&self, games: impl Into<Inputs>) -> Result<Swept> {
        self.dispatch(&games.into())
    }

    fn dispatch(&self, games: &Inputs) -> Result<Swept> {
        setup::check_games(self.games)?;
        check_folder(&self.folder)?;
        if let Some(input) = games.paths().iter().find(|input| lies_in(input, &self.folder)) {
            let refusal = Error::usage(format!("{} is in an input", self.folder.display()));
            return Err(refusal.hint(format!("write outside of {}", input.display())));
        }
        with_game!(self.trainer(self.recipe.clone()).game(games), K => self.run_as::<K>(games))
    }

    fn run_as<K: Kit>(&self, games: &Inputs) -> Result<Swept> {
        // Every slip in the settings comes to light before the first training.
        self.recipe.parse::<K>(&self.context)?;
        let quiet = self.context.without_warnings();
        let spell = |recipe: &Recipe| Ok(recipe.parse::<K>(&quiet)?.to_toml());
        let mut combinations = Combination::all(&self.recipe, &self.grid, &spell)?;
        let openings = self.halves::<K>()?;
        if let Some(shard) = self.shard {
            let own = combinations.into_iter().skip(shard.index() as usize);
            combinations = own.step_by(shard.count() as usize).collect();
        }

        fs::create_dir_all(&self.folder).map_err(FileError::writing(&self.folder))?;
        let page = self.folder.join(FOLDER_REPORT);
        check_unnamed(&page, Kind::Report)?;
        LOGS.iter().try_for_each(|log| check_unnamed(&self.folder.join(log), Kind::MatchLog))?;
        let mut swept = Swept::default();
        if combinations.is_empty() {
            return Ok(swept);
        }
        let dataset = games.beside(Some(&page)).load_all::<K>(&self.context)?;
        let init = self.init.as_ref().map(ModelRef::load::<K>).transpose()?;
        let job = (dataset.content_digest()?, self.context.seed, init.map(|init| init.digest()));
        let job = Digest::of(&serde_json::to_vec(&job).map_err(Error::new)?);
        self.train(combinations, &games.holding(Dataset::new::<K>(dataset)), job, &mut swept)?;
        if self.shard.is_none() {
            self.rank(&mut swept, openings, &page)?;
        }
        Ok(swept)
    }

    /// The openings of the ranking, and the others.
    fn halves<K: Kit>(&self) -> Result<[Dataset; 2]> {
        let wanted = self.games.unwrap_or(setup::DEFAULT_GAMES).saturating_mul(2);
        let openings = setup::openings::<K>(self.openings.as_ref(), wanted, &self.context)?;
        if openings.records().len() < 2 {
            return Err(Error::usage("a sweep needs two distinct openings or more"));
        }
        let half = |first| openings.records().iter().skip(first).step_by(2).cloned();
        Ok([0, 1].map(|first| Dataset::new::<K>(TypedDataset::from_iter(half(first)))))
    }

    fn trainer(&self, recipe: Recipe) -> Trainer {
        self.init.iter().cloned().fold(Trainer::new(recipe).context(&self.context), Trainer::init)
    }

    fn train(
        &self,
        all: Vec<Combination>,
        games: &Inputs,
        job: Digest,
        swept: &mut Swept,
    ) -> Result<()> {
        let count = all.len();
        for (number, combination) in (1..).zip(all) {
            let file = self.folder.join(combination.file_name(job));
            if Model::load(&file).is_err() {
                self.context.step(format_args!("training {number} of {count}: {combination}"));
                let trainer = self.trainer(combination.recipe.clone()).output(&file);
                match trainer.fit(games, trainer.claim(games)?.as_ref()) {
                    // A rate that is too high is a finding, and no reason to stop.
                    Err(error) if error.kind() == ErrorKind::Other => {
                        self.context.warn(format_args!("{combination} is left out: {error}"));
                        swept.failed.push((combination.settings, error.to_string()));
                        continue;
                    }
                    trained => _ = trained?,
                }
            }
            swept.runs.push(SweepRun::new(combination.settings, file));
        }
        Ok(())
    }

    fn rank(&self, swept: &mut Swept, [first, fresh]: [Dataset; 2], page: &Path) -> Result<()> {
        if swept.runs.len() < 2 {
            return Err(Error::new(
                "fewer than two of the models could be trained, so there is nothing to rank",
            ));
        }
        let logs = LOGS.map(|log| self.folder.join(log));
        self.context.step(format_args!("ranking {} models", swept.runs.len()));
        let ranking = self.play(&swept.runs, first, &logs[0])?;
        for (run, rating) in swept.runs.iter_mut().zip(ranking.log().ratings_over_mean()) {
            run.rating = Some(rating);
        }
        swept.runs.sort_by(|a, b| b.elo().total_cmp(&a.elo()));
        self.context.step("playing the best two again, on fresh openings");
        swept.rematch = Some(self.play(&swept.runs[..2], fresh, &logs[1])?);
        let shown = swept.runs.iter().map(|run| &run.model).chain(&logs);
        swept.report = Some(Report::new(shown).output(page).context(&self.context).write()?);
        Ok(())
    }

    fn play(&self, runs: &[SweepRun], openings: Dataset, log: &Path) -> Result<MatchResult> {
        let players = runs.iter().map(|run| Player::from(&run.model).limits(self.limits.clone()));
        let games = Match::round_robin(players).openings(openings).log(log).context(&self.context);
        self.games.into_iter().fold(games, Match::games).replacing_log().play()
    }
}
