//! The options that every command takes.

use std::sync::Once;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kifuforge_library::{Context, Event, GameName};

use crate::cli::flags::optional::Maybe;
use crate::cli::output::{self, Printer};
use crate::cli::progress;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Options {
    /// The game [default: that of the inputs or the model, else othello]
    #[arg(long, global = true, value_parser = games())]
    pub(crate) game: Option<GameName>,
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// The seed of all that is random
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Do not keep a file that the output replaces as NAME.~1~
    #[arg(long, global = true)]
    overwrite: bool,
}

fn games() -> impl TypedValueParser<Value = GameName> {
    PossibleValuesParser::new(GameName::ALL.iter().map(|game| game.name()))
        .try_map(|name| name.parse())
}

impl Options {
    pub(crate) fn printer(&self) -> Printer {
        Printer::new(self.json)
    }

    /// A context whose events are printed, and which Ctrl-C cancels.
    pub(crate) fn context(&self) -> Context {
        let context = Context::new()
            .seed(self.seed)
            .overwrite(self.overwrite)
            .maybe(self.game, Context::game)
            .maybe(self.threads.map(usize::from), Context::threads);
        let (switch, json) = (context.clone(), self.json);
        context.on_event(move |event| match event {
            Event::Progress(state) => {
                cancel_on_ctrl_c(&switch);
                progress::show(state);
            }
            Event::Step(text) if json => output::note(text),
            // A closed pipe is no reason to leave the rest undone.
            Event::Step(text) => _ = output::line(text),
            Event::Note(text) => output::note(text),
            Event::Warning(text) => output::note(format_args!("warning: {text}")),
            _ => {}
        })
    }
}

/// Until a job shows progress Ctrl-C simply kills it, as it may be waiting for input or a lock.
fn cancel_on_ctrl_c(context: &Context) {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let context = context.clone();
        let _ = ctrlc::set_handler(move || {
            if context.is_cancelled() {
                std::process::exit(1);
            }
            context.cancel();
            output::note("stopping in good order; a second Ctrl-C ends it at once");
        });
    });
}
