use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{Error, Gate, ModelRef, Shipment, Sprt};
use serde_json::json;

use crate::cli::failure::{Failure, Result};
use crate::cli::flags::limits::LimitFlags;
use crate::cli::flags::numbers::from_one;
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::sprt::{TestFlags, parse_sprt};
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
Both models get the same limits; without any they search to depth 4. A refusal exits with 1.

Examples:
  kifuforge ship my.kfm --to models
  kifuforge ship my.kfm --to models --sprt 0,10 --depth 6 --note 'Trained on club games.'
  kifuforge ship --rollback --to models";

/// Publish a model as a folder's champion, if it beats the present one
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ShipArgs {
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
    #[arg(long, value_name = "N", default_value_t = 40_000, value_parser = from_one::<u64>)]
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

impl ShipArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let (context, printer) = (options.context(), options.printer());
        let gate = Gate::new(&self.to).context(&context);
        let Some(name) = self.model else {
            let champion = gate.roll_back().map_err(|error| refuse(error, "error", options))?;
            let json = json!({ "shipped": false, "rolled_back": true, "champion": champion.to_string_lossy() });
            return printer.print(
                &json,
                format_args!("rolled back: the champion is now {}", champion.display()),
            );
        };
        let gate = gate
            .limits(self.limits.same_for_all()?)
            .maybe(self.test.refine(Some(self.sprt))?, Gate::sprt)
            .games(self.games)
            .maybe(self.openings, Gate::openings)
            .notes(self.notes);

        let model = ModelRef::from(&name).open(&context);
        match gate.ship(&model.map_err(|error| refuse(error, "unreadable", options))?) {
            Err(error) if error.partial::<Shipment>().is_none() => {
                Err(refuse(error, "error", options))
            }
            outcome => {
                let refusal = outcome.as_ref().ok().and_then(Shipment::refusal);
                let printed = printer.show(outcome);
                // A closed pipe must not turn a refusal into a success.
                refusal.map_or(printed, |why| {
                    Err(Failure::new(format!("{name} was not shipped: {why}")))
                })
            }
        }
    }
}

/// Scripts read `shipped` whatever went wrong.
fn refuse(error: Error, ruling: &str, options: &Options) -> Failure {
    if options.json {
        let json = json!({ "shipped": false, "ruling": ruling, "error": error.to_string() });
        // The error matters more than whether this gets through.
        let _ = options.printer().print(&json, "");
    }
    error.into()
}
