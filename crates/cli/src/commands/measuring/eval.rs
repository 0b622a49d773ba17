use std::path::PathBuf;
use std::slice;

use anyhow::Result;
use clap::Args;
use kifuforge_arena::{Exam, ExamOptions, Scorecard};
use kifuforge_dataset::Dataset;
use serde_json::json;

use super::limits::LimitFlags;
use super::marks;
use super::results::limits_text;
use super::setup::{Contender, SetupFlags};
use crate::games::{Kit, with_game};
use crate::inputs::{self, TeacherFlags};
use crate::interrupt::on_ctrl_c;
use crate::options::Options;
use crate::output::{self, count, warn};
use crate::players::{Brain, game_of};
use crate::progress::Progress;

const DEFAULT_DEPTH: u32 = 1;

const AFTER_HELP: &str = "\
A position counts if it has two legal moves or more. A game's first move and dealt moves are left
out. PLAYER is as in `match`, but without a limit it searches to depth 1.

Examples:
  kifuforge eval my.kfm test-games/
  kifuforge eval my.kfm test-games/ --from-ply 20 --winner-only --trained-on games.kfd
  kifuforge eval default endgames.obf --depth 6";

/// Hold a player's moves and scores against recorded games and exact solutions, by phase
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Eval {
    /// Who is asked
    player: String,
    /// Record files, datasets, suites, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Leave out positions after fewer plies
    #[arg(long, value_name = "N", default_value_t = 0)]
    from_ply: usize,
    /// Solve positions with at most so many empty squares, to see what each move loses
    #[arg(long, value_name = "E", default_value_t = 12)]
    exact: u32,
    /// Count how many of the positions are in this training data too [repeatable]
    #[arg(long, value_name = "INPUT")]
    trained_on: Vec<PathBuf>,
    /// Fail at a bad game instead of skipping it
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    teachers: TeacherFlags,
}

impl Eval {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let game = options.game_from([inputs::game_of(&self.inputs), game_of(&self.player)]);
        with_game!(game, K => self.examine::<K>(options))
    }

    fn examine<K: Kit>(&self, options: &Options) -> Result<()> {
        let mut limits = self.limits.limits(1, DEFAULT_DEPTH)?.remove(0);
        limits.solve.get_or_insert(0);
        let Contender { entrant, brain } =
            self.setup.open::<K>(slice::from_ref(&self.player))?.remove(0);
        let entrant = entrant.with_limits(limits);
        let heading = format!("{} ({})", entrant.profile().name, limits_text(entrant.profile()));

        let teachers = self.teachers.teachers();
        let games = teachers.select(inputs::load_with::<K>(&self.inputs, self.strict)?)?;
        let training = Some(&self.trained_on).filter(|paths| !paths.is_empty());
        let training = training.map(|paths| inputs::load::<K>(paths)).transpose()?;

        let exam = Exam::new(entrant, self.settings(brain.as_ref(), options))
            .with_solver(|| brain.as_ref().map_or_else(|| K::solver(None, 1), |own| own.solver(1)))
            .only(|record, ply, side| teachers.teaches(record, ply, side));
        let card = sit(&exam, &games)?;

        let (mut json, mut text) =
            (marks::json(&card), format!("{heading}\n\n{}", marks::text(&card)));
        if let Some(training) = training {
            let shared =
                training.count_shared(games.records().flat_map(|game| exam.positions(&game)));
            let percent = 100.0 * shared as f64 / (card.overall.top1.count + card.faults) as f64;
            json["trained_on"] = json!(shared);
            text += &format!(
                "\n{} positions ({percent:.1}%) are in the training data too.",
                count(shared)
            );
        }
        output::result(options, &json, text)
    }

    fn settings<K: Kit>(&self, brain: Option<&Brain<K>>, options: &Options) -> ExamOptions {
        let mut settings = ExamOptions::default();
        (settings.from_ply, settings.exact_empties) = (self.from_ply, self.exact);
        settings.scores_are_in_units = brain.is_none_or(|brain| brain.scores_in_units);
        (settings.seed, settings.threads) = (options.seed, options.threads());
        settings.stop = on_ctrl_c();
        settings
    }
}

fn sit<K: Kit>(exam: &Exam<K>, games: &Dataset<K>) -> Result<Scorecard> {
    let progress = Progress::new("asking", games.len() as u64);
    let card = exam.sit(games.records(), move |done| progress.show(done, ""))?;
    if let Some(first) = &card.first_fault {
        let faults = count(card.faults);
        warn(format!(
            "positions left out as the player failed in them: {faults}; first it {first}"
        ));
    }
    Ok(card)
}
