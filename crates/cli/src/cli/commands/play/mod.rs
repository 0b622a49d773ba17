//! `play`: a game in the terminal.

mod board;
mod screen;
mod table;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use kifuforge_library::{Play, Player, Seat};

use self::board::Looks;
use self::screen::Screen;
use self::table::Table;
use crate::cli::failure::Result;
use crate::cli::flags::numbers::seconds;
use crate::cli::flags::optional::Maybe;
use crate::cli::flags::search::SearchFlags;
use crate::cli::options::Options;

const AFTER_HELP: &str = "\
A side is `human` or any PLAYER, outside engines too. You play Black against --model, unless you
say otherwise. During the game, type `help`.

Examples:
  kifuforge play my.kfm --depth 4
  kifuforge play --white human --scores --save game.ggf
  kifuforge play --black classic --white default --symbols x,o --colors red,blue,grey
  kifuforge play --game shogi --time 1 --save game.kifu";

const HUMAN: &str = "human";
/// The pause that lets a person follow two computers.
const WATCHING_DELAY: Duration = Duration::from_millis(600);

/// Play in the terminal, or watch two players
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct PlayArgs {
    /// Your opponent, as with --model
    #[arg(value_name = "PLAYER", conflicts_with = "model")]
    opponent: Option<String>,
    /// Who plays Black [default: human, or --model if White is human]
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// Who plays White [default: --model, or human if Black is not]
    #[arg(long, value_name = "PLAYER")]
    white: Option<String>,
    /// Begin at this position [default: the standard start]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Begin after these moves, as in f5d6c3, or in shogi '7g7f 3c3d'
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Go on with the game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    load: Option<PathBuf>,
    /// Write the game to this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show every candidate's score before each move
    #[arg(long)]
    scores: bool,
    /// Pause before a computer's move [default: 0.6 for two computers on a terminal, else 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    delay: Option<Duration>,
    /// The working folder of an outside engine
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// A line to send to an outside engine at its start
    #[arg(long, value_name = "LINE")]
    option: Vec<String>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    looks: Looks,
}

impl PlayArgs {
    pub(crate) fn run(self, options: &Options) -> Result {
        let opponent = self.opponent.as_deref().unwrap_or(&self.search.model);
        let [black, white] = sides(self.black.as_deref(), self.white.as_deref(), opponent);
        // An outside engine cannot rank moves.
        let is_inside = |name: &&str| !Player::named(name).is_outside();
        let adviser = self.opponent.as_deref().filter(is_inside).unwrap_or(&self.search.model);
        let play = Play::new(self.seat(black, options), self.seat(white, options))
            .adviser(self.search.player(adviser, options.threads))
            .maybe(self.position.as_ref(), Play::position)
            .moves(&self.moves)
            .maybe(self.load.as_ref(), Play::load)
            .context(options.context());

        let is_watched = black != HUMAN && white != HUMAN && io::stdout().is_terminal();
        let mut table = Table {
            game: play.start()?,
            shows_scores: self.scores,
            delay: self.delay.or(is_watched.then_some(WATCHING_DELAY)).unwrap_or_default(),
            file: self.save,
            screen: match options.json {
                true => Screen::new(io::stderr(), self.looks),
                false => Screen::new(io::stdout(), self.looks),
            },
        };
        table.play()?;
        if options.json { options.printer().print(&table.game.summary(), "") } else { Ok(()) }
    }

    fn seat(&self, name: &str, options: &Options) -> Seat {
        match self.search.player(name, options.threads) {
            _ if name == HUMAN => Seat::Human,
            engine if engine.is_outside() => {
                let engine = engine.maybe(self.folder.as_ref(), Player::folder);
                Seat::computer(engine.options(self.option.clone()))
            }
            player => Seat::computer(player),
        }
    }
}

/// Who plays Black and White. A side that is not named makes it a person against a computer.
fn sides<'a>(black: Option<&'a str>, white: Option<&'a str>, model: &'a str) -> [&'a str; 2] {
    let opponent_of = |other: &str| if other == HUMAN { model } else { HUMAN };
    let black = black.unwrap_or(white.map_or(HUMAN, opponent_of));
    [black, white.unwrap_or(opponent_of(black))]
}
