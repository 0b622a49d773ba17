use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_dataset::Dataset;
use kifuforge_learn::{Measures, TrainError, Trained, Training};
use kifuforge_model::Model;
use kifuforge_store::FileError;
use serde_json::json;

use super::recipes::{RecipeOf, open_recipe};
use super::trial::Trial;
use crate::champion::only_model_file;
use crate::commands::showing::write_report;
use crate::companions::Companions;
use crate::destination;
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::interrupt::on_ctrl_c;
use crate::kinds::Kind;
use crate::options::Options;
use crate::output::{self, count, counted, note, warn};
use crate::players::{Brain, game_of, open_model};
use crate::progress::Progress;

/// The steps of the progress bar.
const STEPS: u64 = 1000;

/// After a training on fewer positions, a match would take longer than the training did.
const WORTH_A_TRIAL: u64 = 1_000_000;

/// Fit a model to games
#[derive(Args)]
#[command(after_help = "Example:\n  kifuforge train wthor/ -o my.kfm\n\n\
    Epochs, patterns and all else are set in a recipe: `kifuforge recipe` prints one to edit. \
    The report is my.html, and its numbers are in my.metrics.json. After Ctrl-C or a kill, the \
    same command resumes from my.kfc.")]
pub(crate) struct Train {
    /// Record files, datasets, folders, archives, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The model to write
    #[arg(short, long, value_name = "FILE.kfm")]
    output: PathBuf,
    /// A TOML file, or a built-in recipe: default, selfplay, for Othello edax, edge, classic or
    /// imitate, and for shogi bonanza
    #[arg(long, value_name = "NAME_OR_FILE", default_value = "default")]
    recipe: String,
    /// Fine-tune this model, with its own features
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// Stop at the first bad game, rather than skip and list it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    teachers: inputs::TeacherFlags,
}

impl Train {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let game = options
            .game_from([inputs::game_of(&self.inputs), self.init.as_deref().and_then(game_of)]);
        with_game!(game, K => self.train::<K>(options))
    }

    fn train<K: Kit>(self, options: &Options) -> Result<()> {
        let started = Instant::now();
        let mut recipe = open_recipe::<K>(&self.recipe)?;
        self.teachers.apply(&mut recipe.teachers);
        let init = self.init.as_deref().map(open_model::<K>).transpose()?;
        if init.as_ref().is_some_and(|init| *init.layout() != recipe.features)
            && self.recipe != "default"
        {
            warn("the features are those of the --init model, not those of the recipe");
        }
        let Companions { metrics, trial, report, .. } = Companions::of(&self.output);
        // A model may be fine-tuned in place, but a champion is replaced only through a match.
        let folder = self.init.as_deref().filter(|init| Path::new(init).is_dir());
        let read = [Some(PathBuf::from(&self.recipe)), folder.and_then(only_model_file)];
        destination::check_plain(&self.output)?;
        destination::check(
            &self.output,
            Kind::Model,
            self.inputs.iter().chain(read.iter().flatten()),
        )?;
        destination::check_unnamed(&metrics, Kind::Metrics)?;
        destination::check_unnamed(&trial, Kind::MatchLog)?;
        destination::check_unnamed(&report, Kind::Report)?;
        let dataset = inputs::load_with::<K>(&self.inputs, self.strict)?;
        let trained = train_to(&self.output, &dataset, &recipe, init.as_ref(), options.seed)?;

        let name = self.output.file_name().unwrap_or_default().to_string_lossy();
        let brain = || Brain::<K>::of_model(&name, trained.model.clone());
        let play = || Trial::play(&brain(), &self.output, options);
        let trial = (trained.positions >= WORTH_A_TRIAL).then(play).transpose()?;
        write_report::<K>(&self.output, &report)?;

        let (positions, seconds) = (trained.positions, started.elapsed().as_secs_f64());
        let validation = trained.metrics.points.last().map(|point| &point.validation);
        let json = output::without_nulls(json!({
            "positions": positions,
            "seconds": seconds,
            "games": dataset.len(),
            "digest": trained.model.digest(),
            "validation": validation,
            "match": trial.as_ref().map(|trial| trial.strength),
            "report": report.to_string_lossy(),
        }));
        let mut text = by_phase::<K>(&trained)?;
        writeln!(
            text,
            "wrote {}: learned from {} positions in {seconds:.1} s",
            self.output.display(),
            count(positions)
        )?;
        trial.iter().try_for_each(|trial| writeln!(text, "it {}", trial.text()))?;
        write!(text, "its report is {}", report.display())?;
        output::result(options, &json, text)
    }
}

/// Trains with a progress bar and a checkpoint, and writes the model and its metrics.
pub(super) fn train_to<K: Kit>(
    output: &Path,
    dataset: &Dataset<K>,
    recipe: &RecipeOf<K>,
    init: Option<&Model<K::Features>>,
    seed: u64,
) -> Result<Trained<K::Features>> {
    let Companions { checkpoint, metrics, .. } = Companions::of(output);
    let mut training = Training::<K::Features>::new(dataset, recipe);
    (training.seed, training.init, training.stop) = (seed, init, on_ctrl_c());
    (training.solver, training.checkpoint) = (&|| K::solver(None, 1), Some(&*checkpoint));
    if checkpoint.exists() {
        note(format_args!("resuming from {}", checkpoint.display()));
    }
    note(format_args!("training on {}", counted(dataset.len(), "game")));

    let progress = Progress::new("training", STEPS);
    let outcome = training.run(&mut |state| {
        let agreement = state.metrics.points.last().and_then(|point| point.validation.agreement);
        let status = agreement.map(|share| format!("agreement {:.1}%", 100.0 * share));
        progress.show((state.done * STEPS as f64) as u64, status.unwrap_or_default());
    });
    drop(progress);
    let trained = match outcome {
        Err(stop @ TrainError::Interrupted) => {
            bail!("{stop}\n  hint: the same command resumes from {}", checkpoint.display())
        }
        Err(end @ (TrainError::Diverged { .. } | TrainError::NothingToLearn)) => {
            // It would only lead to the same end, and stand in the way of a better recipe.
            let _ = std::fs::remove_file(&checkpoint);
            bail!(end)
        }
        Err(TrainError::File(damage @ FileError::Format { .. })) => {
            bail!("{damage}\n  hint: delete that checkpoint to start afresh")
        }
        outcome => outcome?,
    };
    trained.model.save(output)?;
    trained.metrics.save(&metrics, trained.model.digest())?;
    let _ = std::fs::remove_file(&checkpoint);
    Ok(trained)
}

/// The last validation as a table, or nothing if no game was held out.
fn by_phase<K: Kit>(trained: &Trained<K::Features>) -> Result<String> {
    let Some(point) = trained.metrics.points.last().filter(|point| point.validation.positions > 0)
    else {
        return Ok(String::new());
    };
    let error = format!("error in {}", K::UNIT.name());
    let mut table = format!("held-out plies  positions  agreement   loss  {error}\n");
    let mut row = |plies: String, measures: &Measures| {
        let show =
            |mean: Option<f64>, digits| mean.map_or("-".into(), |mean| format!("{mean:.digits$}"));
        let agreement = show(measures.agreement.map(|share| 100.0 * share), 1);
        let (positions, loss) = (count(measures.positions), show(measures.loss, 3));
        let (value_error, width) = (show(measures.value_error, 2), error.len());
        writeln!(
            table,
            "{plies:<14} {positions:>10} {agreement:>9}% {loss:>6}  {value_error:>width$}"
        )
    };
    for phase in &point.phases {
        row(format!("{}-{}", phase.first_ply, phase.last_ply), &phase.measures)?;
    }
    row("all".to_owned(), &point.validation)?;
    Ok(table)
}
