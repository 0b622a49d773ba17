use std::path::PathBuf;

use clap::Args;
use kifuforge_library::{LocalPage, Player};
use serde_json::json;

use crate::cli::failure::Result;
use crate::cli::flags::optional::Maybe;
use crate::cli::options::Options;
use crate::cli::output;

const AFTER_HELP: &str = "\
The page is for this machine alone, and needs no network. Ctrl-C ends it.

Examples:
  kifuforge serve
  kifuforge serve wthor/ my.kfm openings.kfb
  kifuforge serve --model usi:/usr/games/fairy-stockfish
  kifuforge serve run/";

/// Play, analyse, study games and watch runs in the browser
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ServeArgs {
    /// Games, models, books, and the output or folder of a training, `improve`, `sweep` or match
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// One more player: a model or an outside engine
    #[arg(long, value_name = "PLAYER")]
    model: Vec<String>,
    /// The working folder of outside engines
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A line to send to outside engines at their start
    #[arg(long, value_name = "LINE")]
    option: Vec<String>,
    /// An opening book whose moves are shown
    #[arg(long, value_name = "FILE")]
    book: Vec<PathBuf>,
    /// The port on 127.0.0.1, or 0 for a free one [default: 8864]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

impl ServeArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let player = |name: &String| match Player::named(name) {
            engine if engine.is_outside() => {
                engine.maybe(self.folder.as_ref(), Player::folder).options(self.option.clone())
            }
            player => player,
        };
        let page = LocalPage::new(self.inputs.iter().chain(&self.book))
            .players(self.model.iter().map(player).collect())
            .maybe(self.port, LocalPage::port)
            .context(options.context())
            .listen()?;
        let address = page.address();
        options.printer().print(&json!({ "address": address }), &address)?;
        output::note("the page is at that address until Ctrl-C");
        if !self.no_open && open::that_detached(&address).is_err() {
            output::note("no browser could be started, so open it yourself");
        }
        page.serve();
        Ok(())
    }
}
