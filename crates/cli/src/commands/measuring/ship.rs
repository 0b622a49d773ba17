use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_arena::{ArenaError, Champions, Gate, LockedChampions, Ruling, Shipment, Sprt};
use kifuforge_model::Model;
use serde_json::json;

use super::limits::LimitFlags;
use super::running::{DEFAULT_DEPTH, settings, watcher};
use super::sprt::{DEFAULT_TEST_GAMES, TestFlags, parse_sprt};
use super::{results, starts};
use crate::destination;
use crate::exit::Usage;
use crate::games::{Kit, with_game};
use crate::numbers::from_one;
use crate::options::Options;
use crate::output::{self, note};
use crate::players::{Brain, game_of, open_model};

const AFTER_HELP: &str = "\
Both models get the same limits; without any they search to depth 4. A refusal exits with 1.

Examples:
  kifuforge ship my.kfm --to models
  kifuforge ship my.kfm --to models --sprt 0,10 --depth 6 --note 'Trained on club games.'
  kifuforge ship --rollback --to models";

/// Publish a model as a folder's champion, if it beats the present one
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Ship {
    /// The model
    #[arg(required_unless_present = "rollback")]
    model: Option<String>,
    /// The folder of champions, which has a folder for each game
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
    /// Make the previous champion the champion again
    #[arg(long, conflicts_with = "model")]
    rollback: bool,
    /// A paragraph for the model card, on the source of the data and its terms
    #[arg(long = "note", value_name = "TEXT", conflicts_with = "rollback")]
    notes: Vec<String>,
    /// The most games that the test may take
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TEST_GAMES, value_parser = from_one::<u64>)]
    games: u64,
    /// Play each of these openings with both colours [default: the game's own]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The model must show that it leads by HI rather than by LO normalised Elo
    #[arg(long, value_name = "LO,HI", default_value = "0,20", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Sprt,
    #[command(flatten)]
    test: TestFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Ship {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        destination::check_folder(&self.to)?;
        match &self.model {
            Some(spec) => {
                with_game!(options.game_from([game_of(spec)]), K => self.offer::<K>(spec, options))
            }
            None => {
                let game = options.game_from([self.to.to_str().and_then(game_of)]);
                with_game!(game, K => roll_back::<K>(&self.to, options))
            }
        }
    }

    fn offer<K: Kit>(&self, spec: &str, options: &Options) -> Result<()> {
        let (limits, test) = (self.limits.limits(2, DEFAULT_DEPTH)?, self.test.refine(self.sprt)?);
        if limits[0] != limits[1] {
            bail!(Usage("a fair gate gives both models the same limits".into()));
        }
        let model = open_model::<K>(spec).inspect_err(|_| {
            if options.json {
                // The failed check matters more than whether this line gets through.
                let _ = output::line(json!({ "shipped": false, "ruling": "unreadable" }));
            }
        })?;
        let openings = starts::openings::<K>(self.openings.as_deref(), self.games, options.seed)?;
        // Ctrl-C is taken over only after the wait, which it must be able to end.
        let locked = lock::<K>(&self.to)?;
        let mut settings = settings(self.games, options);
        settings.sprt = Some(test);

        let seat = |model: &Model<K::Features>| {
            Brain::<K>::of_model(spec, model.clone()).entrant().with_limits(limits[0].clone())
        };
        let gate = Gate::new(seat, &openings, settings)?.with_notes(self.notes.clone());
        report(spec, &gate.offer(&model, &locked, watcher())?, options)
    }
}

fn lock<K: Kit>(root: &Path) -> Result<LockedChampions> {
    let waiting = || note(format!("waiting for another run that ships to {}", root.display()));
    Ok(Champions::new(root, K::NAME).lock(waiting)?)
}

fn report(spec: &str, shipment: &Shipment, options: &Options) -> Result<()> {
    let Shipment { ruling, champion, run, .. } = shipment;
    let mut json = json!({ "shipped": ruling.is_shipped(), "ruling": ruling, "champion": champion.to_string_lossy() });
    let mut text = String::new();
    if let Some(run) = run {
        results::warn_of_doubts(&run.log);
        json["match"] = results::json(run);
        text = results::text(run) + "\n\n";
    }
    let verb =
        if ruling.is_shipped() { "shipped: the champion is now" } else { "the champion is still" };
    let printed = output::result(options, &json, format!("{text}{verb} {}", champion.display()));
    // A closed pipe must not turn a refusal into a success.
    match refusal(*ruling) {
        Some(reason) => bail!("{spec} was not shipped: {reason}"),
        None => printed,
    }
}

fn refusal(ruling: Ruling) -> Option<&'static str> {
    Some(match ruling {
        _ if ruling.is_shipped() => return None,
        Ruling::AlreadyChampion => "it is the champion already",
        Ruling::Undecided => {
            "the games ran out before the test was decided\n  \
             hint: give it more --games or --openings, or wider --sprt bounds"
        }
        Ruling::Interrupted => "the match was interrupted\n  hint: the same command resumes it",
        _ => "it did not prove stronger than the champion",
    })
}

fn roll_back<K: Kit>(root: &Path, options: &Options) -> Result<()> {
    let champions = Champions::new(root, K::NAME);
    if champions.current()?.is_none() {
        bail!(ArenaError::NoEarlierChampion(champions.folder().to_owned()));
    }
    let champion = lock::<K>(root)?.roll_back::<K::Features>()?;
    let json =
        json!({ "shipped": false, "rolled_back": true, "champion": champion.to_string_lossy() });
    output::result(
        options,
        &json,
        format!("rolled back: the champion is now {}", champion.display()),
    )
}
