use std::path::{Path, PathBuf};

use kifuforge_game::{Record, Recorder, Side};
use kifuforge_records::Input;

use super::live_game::LiveGame;
use super::notation::set_up;
use super::session::{Computer, Session};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{Kit, with_game};
use crate::inputs::Inputs;
use crate::players::Player;
use crate::setters::setters;

const DEFAULT_DEPTH: u32 = 10;

/// Sets up one game between people and computers. A player without limits searches to depth 10.
#[derive(Clone)]
pub struct Play {
    seats: [Seat; 2],
    adviser: Player,
    position: Option<String>,
    moves: String,
    load: Option<PathBuf>,
    context: Context,
}

/// Who plays a side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Seat {
    /// A person, whose moves are given to [`LiveGame::play`].
    Human,
    /// A player that moves in [`LiveGame::think`].
    Computer(Box<Player>),
}

impl Seat {
    /// The seat of `player`.
    pub fn computer(player: impl Into<Player>) -> Seat {
        Seat::Computer(Box::new(player.into()))
    }

    fn player(&self) -> Option<&Player> {
        match self {
            Seat::Human => None,
            Seat::Computer(player) => Some(player),
        }
    }
}

impl Play {
    /// A game from the standard start.
    pub fn new(black: Seat, white: Seat) -> Play {
        let (adviser, position, moves, load, context) = Default::default();
        Play { seats: [black, white], adviser, position, moves, load, context }
    }

    setters! {
        /// Who gives hints and scores. The default is the shipped model.
        adviser: impl Into<Player>,
        /// Another start: 64 squares and the side to move, or SFEN.
        position: impl Into<String>,
        /// Moves to begin with, as in `f5d6c3`.
        moves: impl Into<String>,
        /// A file with one game, to go on with.
        load: impl Into<PathBuf>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Starts the players, and sets up the board.
    pub fn start(&self) -> Result<Box<dyn LiveGame>> {
        let players = self.seats.iter().filter_map(Seat::player).chain([&self.adviser]);
        let of_file = Inputs::new(&self.load).game();
        let game = self.context.game_from(players.map(Player::game).chain([of_file]));
        with_game!(game, K => Ok(Box::new(self.session::<K>()?)))
    }

    fn session<K: Kit>(&self) -> Result<Session<K>> {
        let computers = [self.computer(Side::Black)?, self.computer(Side::White)?];
        let loaded = self.load.as_deref().map(|file| load::<K>(file, &self.context)).transpose()?;
        let history = match &loaded {
            Some(record) => Recorder::after(record),
            None => set_up(self.position.as_deref(), &self.moves)?,
        };
        Ok(Session {
            computers,
            history,
            loaded,
            adviser: self.adviser.factory::<K>()?.engine(self.context.thread_count()),
            adviser_limits: self.adviser.limits_or(DEFAULT_DEPTH),
            source: self.load.clone(),
            saved: Vec::new(),
            resigned: None,
            context: self.context.clone(),
        })
    }

    fn computer<K: Kit>(&self, side: Side) -> Result<Option<Computer<K>>> {
        let Some(given) = self.seats[side.index()].player() else { return Ok(None) };
        let (name, mut player) = (given.name(), given.start::<K>(self.context.thread_count())?);
        let seed = self.context.seed.wrapping_mul(2).wrapping_add(side.index() as u64);
        player.new_game(seed).map_err(|fault| Error::new(fault).at(&name))?;
        Ok(Some(Computer { name, player, limits: given.limits_or(DEFAULT_DEPTH) }))
    }
}

/// The one game in `file`.
fn load<K: Kit>(file: &Path, context: &Context) -> Result<Record<K>> {
    let read = K::formats().read_all(Input::open(file)?)?;
    read.warnings.iter().for_each(|warning| context.warn(warning));
    if let Some(reject) = read.rejects.first() {
        return Err(Error::new(reject));
    }
    match <[_; 1]>::try_from(read.games) {
        Ok([game]) => Ok(game),
        Err(games) => {
            Err(Error::new(format!("{} holds {} games, not one", file.display(), games.len()))
                .hint("`convert --to transcript` lists them, and --moves takes one"))
        }
    }
}
