//! `play`: a game in the terminal.

mod adviser;
mod board;
mod saving;
mod screen;
mod table;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use kifuforge_arena::{EnginePlayer, Player};
use kifuforge_game::{Record, Recorder, Side, Verdict};
use kifuforge_search::{BookEngine, Limits};
use serde_json::{Value, json};

use self::adviser::Adviser;
use self::board::Looks;
use self::screen::Screen;
use self::table::{Seat, Table};
use super::flags::SearchFlags;
use super::notation::set_up;
use crate::games::{Kit, with_game};
use crate::numbers::seconds;
use crate::options::Options;
use crate::output;
use crate::outside::Outside;
use crate::players::{Brain, game_of};

const HUMAN: &str = "human";
const DEFAULT_DEPTH: u32 = 10;
/// The pause that lets a person follow two computers.
const WATCHING_DELAY: Duration = Duration::from_millis(600);

const AFTER_HELP: &str = "\
A side is `human` or any PLAYER, outside engines too. You play Black against --model, unless you
say otherwise. During the game, type `help`.

Examples:
  kifuforge play --depth 4
  kifuforge play --white human --scores --save game.ggf
  kifuforge play --black classic --white default --symbols x,o --colors red,blue,grey
  kifuforge play --game shogi --time 1 --save game.kifu";

/// Play in the terminal, or watch two players
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Play {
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

impl Play {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let players = [&self.black, &self.white].map(|spec| spec.as_deref().and_then(game_of));
        let game = options.game_from(
            players
                .into_iter()
                .chain(self.search.clues())
                .chain([crate::inputs::game_of(self.load.as_slice())]),
        );
        with_game!(game, K => self.sit_down::<K>(options))
    }

    fn sit_down<K: Kit>(self, options: &Options) -> Result<()> {
        if let Some(file) = &self.save {
            saving::spare(file, self.load.as_slice())?;
        }
        let model = &*self.search.model;
        let [black, white] = sides(self.black.as_deref(), self.white.as_deref(), model);
        let seats =
            [self.seat(black, Side::Black, options)?, self.seat(white, Side::White, options)?];
        let is_watched = black != HUMAN && white != HUMAN && io::stdout().is_terminal();
        let loaded = self.load.as_deref().map(saving::load::<K>).transpose()?;
        let mut table = Table::<K> {
            seats,
            history: match &loaded {
                Some(record) => Recorder::after(record),
                None => set_up(self.position.as_deref(), &self.moves)?,
            },
            loaded,
            limits: self.limits(),
            adviser: Adviser(Brain::open(model)?.engine(options.threads())),
            shows_scores: self.scores,
            delay: self.delay.or(is_watched.then_some(WATCHING_DELAY)).unwrap_or_default(),
            own_files: self.load.iter().chain(&self.save).cloned().collect(),
            file: self.save,
            resigned: None,
            screen: match options.json {
                true => Screen::new(io::stderr(), self.looks),
                false => Screen::new(io::stdout(), self.looks),
            },
        };
        table.play()?;
        if options.json { output::line(summary(&table.record())) } else { Ok(()) }
    }

    fn limits(&self) -> Limits {
        let mut limits = self.search.limits();
        if limits.time.is_none() && limits.nodes.is_none() {
            limits.depth.get_or_insert(DEFAULT_DEPTH);
        }
        limits
    }

    fn seat<K: Kit>(&self, spec: &str, side: Side, options: &Options) -> Result<Seat<K>> {
        let mut computer = (spec != HUMAN).then(|| self.computer(spec, options)).transpose()?;
        if let Some(computer) = &mut computer {
            let seed = options.seed.wrapping_mul(2).wrapping_add(side.index() as u64);
            computer.new_game(seed).with_context(|| spec.to_owned())?;
        }
        Ok(Seat { name: spec.to_owned(), computer })
    }

    fn computer<K: Kit>(&self, spec: &str, options: &Options) -> Result<Box<dyn Player<K>>> {
        if let Some(mut outside) = Outside::open(spec)? {
            (outside.launch.folder, outside.launch.options) =
                (self.folder.clone(), self.option.clone());
            return Ok(outside.player());
        }
        let (book, margin) = self.search.open_book()?;
        let mut engine = BookEngine::new(book, Brain::open(spec)?.engine(options.threads()));
        engine.margin = margin;
        Ok(Box::new(EnginePlayer::new(Box::new(engine))))
    }
}

/// Who plays Black and White. A side that is not named makes it a person against a computer.
fn sides<'a>(black: Option<&'a str>, white: Option<&'a str>, model: &'a str) -> [&'a str; 2] {
    let opponent_of = |other: &str| if other == HUMAN { model } else { HUMAN };
    let black = black.unwrap_or(white.map_or(HUMAN, opponent_of));
    [black, white.unwrap_or(opponent_of(black))]
}

fn summary<K: Kit>(record: &Record<K>) -> Value {
    let margin = match record.verdict() {
        Some(Verdict::Margin(for_black)) => Some(K::UNIT.of(for_black)),
        _ => None,
    };
    json!({
        "moves": record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>(),
        "position": record.end().position().to_string(),
        "finished": record.verdict().is_some(),
        "winner": record.verdict().and_then(Verdict::winner),
        "margin": margin,
    })
}
