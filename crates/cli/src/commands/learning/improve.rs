use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use kifuforge_arena::{Champions, Sprt};
use kifuforge_learn::{Activity, Generation, ImproveError, Improvement};
use kifuforge_search::Limits;
use serde_json::json;

use super::recipes::open_recipe;
use super::selfplay::VarietyFlags;
use super::teaching::teacher_of;
use crate::commands::measuring::{openings, parse_sprt};
use crate::commands::showing::write_report;
use crate::companions::FOLDER_REPORT;
use crate::destination;
use crate::games::{Kit, ModelOf, with_game};
use crate::interrupt::on_ctrl_c;
use crate::kinds::Kind;
use crate::numbers::{from_one, minutes};
use crate::options::Options;
use crate::output::{self, count, note};
use crate::players::{Brain, game_of, open_model};
use crate::progress::Progress;

const AFTER_HELP: &str = "\
The folder is a PLAYER, and stands for the best model so far. After Ctrl-C or a kill the same
command goes on, and with more --minutes it adds generations.

Examples:
  kifuforge improve --to run --minutes 30
  kifuforge improve --to deeper --init my.kfm --depth 4 --minutes 120";

/// Grow a model by self-play, training and the gate, generation after generation
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Improve {
    /// The folder for the champions, the journal and the work in hand
    #[arg(long, value_name = "DIR", default_value = "kifuforge-improve")]
    to: PathBuf,
    /// The time for all generations together, those of earlier runs included
    #[arg(long, value_name = "M", default_value = "10", value_parser = minutes)]
    minutes: Duration,
    /// Stop after this generation, whatever time is left
    #[arg(long, value_name = "N", value_parser = from_one::<usize>)]
    generations: Option<usize>,
    /// Begin with this model [default: the folder's champion, else an untrained model]
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// How each generation is trained
    #[arg(long, value_name = "NAME_OR_FILE", default_value = "selfplay")]
    recipe: String,
    /// Plies to look ahead in self-play [default: 2 in Othello, 3 in shogi]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Play perfectly from so many empty squares in self-play [default: the depth plus 8]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// The games of each generation [default: doubling from 2000 to 500000]
    #[arg(long, value_name = "N", value_parser = from_one::<u64>)]
    games: Option<u64>,
    #[command(flatten)]
    variety: VarietyFlags,
    /// The games of the match that gives each generation's Elo
    #[arg(long, value_name = "N", default_value = "1000", value_parser = from_one::<u64>)]
    match_games: u64,
    /// A generation must show that it leads by HI rather than by LO normalised Elo
    #[arg(long, value_name = "LO,HI", default_value = "0,20", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Sprt,
}

impl Improve {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let clues = [self.init.as_deref(), self.to.to_str()].map(|spec| spec.and_then(game_of));
        with_game!(options.game_from(clues.into_iter().chain([self.variety.game()])), K => self.improve::<K>(options))
    }

    fn improve<K: Kit>(self, options: &Options) -> Result<()> {
        let report = self.to.join(FOLDER_REPORT);
        destination::check_folder(&self.to)?;
        destination::check_unnamed(&report, Kind::Report)?;
        let recipe = open_recipe::<K>(&self.recipe)?;
        let init = self.init.as_deref().map(open_model::<K>).transpose()?;
        let (variety, branches) = self.variety.open::<K>()?;
        let openings = openings::<K>(None, u64::MAX, options.seed)?;
        let depth = self.depth.unwrap_or(K::SELF_PLAY.quick_depth);
        let mut limits = Limits::depth(depth);
        limits.solve = self.solve.or(Some(depth.saturating_add(8)));
        let teacher = |model: &ModelOf<K>| {
            teacher_of(Brain::<K>::of_model("model", model.clone()), limits.clone())
        };

        let mut job = Improvement::new(&self.to, &recipe, &teacher, variety, &openings);
        (job.init, job.branches) = (init.as_ref(), branches.as_ref());
        (job.budget, job.sprt, job.solver) = (self.minutes, self.sprt, &|| K::solver(None, 1));
        job.limits = Limits::depth(K::SELF_PLAY.match_depth);
        job.generations = self.generations.unwrap_or(usize::MAX);
        (job.match_games, job.threads) = (self.match_games, options.threads());
        (job.seed, job.stop) = (options.seed, on_ctrl_c());
        if let Some(games) = self.games {
            (job.first_games, job.most_games) = (games, games);
        }
        let journal = match job.run(&mut self.watcher(options)) {
            Err(stop @ ImproveError::Interrupted(_)) => {
                bail!("{stop}\n  hint: the same command goes on")
            }
            journal => journal?,
        };

        let champion =
            Champions::new(&self.to, K::NAME).current()?.context("no champion is left")?;
        if !journal.generations.iter().any(|generation| generation.shipped) {
            output::warn("no generation has passed the gate, so the champion is the first model");
        }
        write_report::<K>(&self.to, &report)?;
        let brief = |generation: &Generation| {
            let Generation { number, games, seconds, model, shipped, strength, .. } = generation;
            json!({
                "number": number, "games": games, "seconds": seconds, "model": model, "shipped": shipped,
                "elo": strength.elo, "elo_low": strength.elo_low, "elo_high": strength.elo_high,
            })
        };
        let json = json!({
            "generations": Vec::from_iter(journal.generations.iter().map(brief)),
            "seconds": journal.seconds,
            "champion": champion.to_string_lossy(),
            "report": report.to_string_lossy(),
        });
        let (minutes, champion) = (journal.seconds / 60.0, champion.display());
        let text = format!(
            "after {minutes:.1} minutes the champion is {champion}\nits report is {}",
            report.display()
        );
        output::result(options, &json, text)
    }

    /// Shows a bar over the whole budget, and prints a row for each finished generation.
    fn watcher(&self, options: &Options) -> impl FnMut(Activity) + Send {
        let mut bar = None;
        move |activity| match activity {
            Activity::Working { generation, step, spent, .. } => {
                let total = self.minutes.as_secs().max(1);
                let bar = bar.get_or_insert_with(|| Progress::new("improving", total));
                bar.show(spent.as_secs().min(total), format!("generation {generation}: {step}"));
            }
            Activity::Finished(Generation {
                number, games, seconds, strength, shipped, ..
            }) => {
                bar = None;
                if *number == 1 {
                    output::step(
                        options,
                        "generation      games  seconds  gate     Elo over its teacher (95%)",
                    );
                }
                let (games, gate) = (count(*games), if *shipped { "passed" } else { "refused" });
                output::step(
                    options,
                    format!(
                        "{number:>10} {games:>10} {seconds:>8.0}  {gate:<8} {}",
                        strength.elo_text()
                    ),
                );
            }
            Activity::Waiting => {
                note(format!("waiting for another run that uses {}", self.to.display()))
            }
            _ => {}
        }
    }
}
