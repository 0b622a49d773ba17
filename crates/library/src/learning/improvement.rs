use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::time::Duration;

use kifuforge_arena::Sprt;
use kifuforge_learn::{Activity, Generation, ImproveError, Journal};
use kifuforge_search::Limits;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::recipe::Recipe;
use super::selfplay::Variety;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{FOLDER_REPORT, Kind, check_folder, check_unnamed};
use crate::games::{Kit, ModelOf, RecipeOf, with_game};
use crate::measuring::setup::{check_games, openings};
use crate::models::{ModelRef, model_file};
use crate::pages::Report;
use crate::players::EngineFactory;
use crate::setters::setters;
use crate::text::counted;

/// Grows a model by self-play, training and the gate, generation after generation.
#[derive(Clone, Default)]
pub struct Improvement {
    folder: PathBuf,
    time: Option<Duration>,
    generations: Option<usize>,
    init: Option<ModelRef>,
    recipe: Option<Recipe>,
    depth: Option<u32>,
    solve: Option<u32>,
    games: Option<u64>,
    variety: Variety,
    match_games: Option<u64>,
    sprt: Option<Sprt>,
    context: Context,
}

/// Where an [`Improvement`] stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Improved {
    /// All generations, those of earlier runs too.
    pub journal: Journal,
    /// The file of the best model so far.
    pub champion: PathBuf,
    /// The page that shows the generations.
    pub report: PathBuf,
}

impl Improvement {
    /// An improvement that keeps its champions, its journal and the work in hand in `folder`.
    /// The same job resumes from there, and with more time it adds generations.
    pub fn new(folder: impl Into<PathBuf>) -> Improvement {
        Improvement { folder: folder.into(), ..Improvement::default() }
    }

    setters! {
        /// The time for all generations, those of earlier runs included. The default is 10 minutes.
        time: Duration,
        /// Stops after this generation, whatever time is left.
        generations: usize,
        /// The model to begin with. The default is the folder's champion, else an untrained model.
        init: impl Into<ModelRef>,
        /// How each generation is trained. The default is `selfplay`.
        recipe: Recipe,
        /// The depth of self-play. The default is 2.
        depth: u32,
        /// Self-play is perfect with this many empty squares or fewer. The default is the depth plus 8.
        solve: u32,
        /// The games of each generation. By default they double from 2,000, or 20,000 in shogi, to 500,000.
        games: u64,
        /// How the games are kept apart.
        variety: Variety,
        /// The games of the match that gives each generation's Elo. The default is 1,000.
        match_games: u64,
        /// The test that a generation must pass. The default is from 0 to 20 normalised Elo.
        sprt: Sprt,
        /// The common settings. Each generation is told as an [`Event::Step`](crate::Event::Step).
        context: impl Into<Context>,
    }

    /// Makes generations until the time is used.
    pub fn run(&self) -> Result<Improved> {
        let (folder, context) = (&self.folder, &self.context);
        check_games(self.match_games)?;
        check_folder(folder)?;
        check_unnamed(&folder.join(FOLDER_REPORT), Kind::Report)?;
        let of_init = self.init.as_ref().and_then(ModelRef::game);
        let game = context.game_from([of_init, ModelRef::from(folder).game(), self.variety.game()]);
        let journal = context.on_threads(|| with_game!(game, K => self.improve::<K>()))?;
        if !journal.generations.iter().any(|generation| generation.shipped) {
            context.warn("no generation has passed the gate, so the champion is the first model");
        }
        let report = Report::new([folder]).context(context.clone().game(game)).write()?;
        Ok(Improved { journal, champion: model_file(folder, game)?, report })
    }

    fn improve<K: Kit>(&self) -> Result<Journal> {
        let recipe = self.recipe.clone().unwrap_or(Recipe::named("selfplay"));
        let depth = self.depth.unwrap_or(K::SELF_PLAY.quick_depth);
        let mut outcome = self.improve_by::<K>(&recipe.parse::<K>(&self.context)?, depth)?;
        if let Err(ImproveError::OtherSettings(_)) = outcome {
            let depth = self.depth.or(K::FORMER.quick_depth).unwrap_or(depth);
            outcome = self.improve_by::<K>(&recipe.parse_as_formerly::<K>()?, depth)?;
        }
        outcome.map_err(|error| match error {
            ImproveError::Interrupted(_) => Error::from(error).hint("the same command goes on"),
            _ => error.into(),
        })
    }

    /// The outer error is one of the inputs, and the inner one of the run.
    fn improve_by<K: Kit>(
        &self,
        recipe: &RecipeOf<K>,
        depth: u32,
    ) -> Result<Result<Journal, ImproveError>> {
        let context = &self.context;
        let init = self.init.as_ref().map(ModelRef::load::<K>).transpose()?;
        let (variety, branches) =
            (self.variety.settings::<K>()?, self.variety.games::<K>(context)?);
        let openings = openings::<K>(None, u64::MAX, context)?;
        let mut limits = Limits::depth(depth);
        limits.solve = self.solve.or(Some(depth.saturating_add(8)));
        let teacher = |model: &ModelOf<K>| {
            EngineFactory::<K>::of_model("model", model.clone())
                .teacher(limits.clone(), &context.stop)
        };

        let mut job =
            kifuforge_learn::Improvement::new(&self.folder, recipe, &teacher, variety, &openings);
        (job.init, job.branches) = (init.as_ref(), branches.as_deref());
        (job.solver, job.limits) =
            (&|| K::solver(None, 1), Limits::depth(K::SELF_PLAY.match_depth));
        (job.seed, job.threads, job.stop) =
            (context.seed, context.thread_count(), context.stop.clone());
        job.budget = self.time.unwrap_or(job.budget);
        job.sprt = self.sprt.unwrap_or(job.sprt);
        job.generations = self.generations.unwrap_or(job.generations);
        job.match_games = self.match_games.unwrap_or(job.match_games);
        job.first_games = self.games.unwrap_or(K::SELF_PLAY.first_games);
        job.most_games = self.games.unwrap_or(job.most_games);
        let budget = job.budget.as_secs().max(1);
        Ok(job.run(&mut |activity| self.show(activity, budget)))
    }

    fn show(&self, activity: Activity, budget: u64) {
        match activity {
            Activity::Working { generation, step, spent, .. } => {
                let status = format!("generation {generation}: {step}");
                self.context.progress("improving", spent.as_secs().min(budget), budget, status);
            }
            Activity::Finished(Generation {
                number, games, seconds, strength, shipped, ..
            }) => {
                let (games, elo) = (counted(*games, "game"), strength.elo_text());
                let gate = if *shipped { "passed" } else { "refused" };
                self.context.step(format_args!(
                    "generation {number}: {games} in {seconds:.0} s, {elo} Elo over its teacher, {gate}"
                ));
            }
            Activity::Waiting => {
                self.context
                    .note(format!("waiting for another run that uses {}", self.folder.display()));
            }
            _ => {}
        }
    }
}

impl Serialize for Improved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let brief = |generation: &Generation| {
            let Generation { number, games, seconds, model, shipped, strength, .. } = generation;
            json!({
                "number": number, "games": games, "seconds": seconds, "model": model, "shipped": shipped,
                "elo": strength.elo, "elo_low": strength.elo_low, "elo_high": strength.elo_high,
            })
        };
        let json = json!({
            "generations": Vec::from_iter(self.journal.generations.iter().map(brief)),
            "seconds": self.journal.seconds,
            "champion": self.champion.to_string_lossy(),
            "report": self.report.to_string_lossy(),
        });
        json.serialize(serializer)
    }
}

impl Display for Improved {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (minutes, champion) = (self.journal.seconds / 60.0, self.champion.display());
        writeln!(f, "after {minutes:.1} minutes the champion is {champion}")?;
        write!(f, "its report is {}", self.report.display())
    }
}
