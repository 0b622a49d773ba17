use std::any::Any;
use std::fmt::{self, Debug, Display, Formatter};
use std::sync::Arc;

use kifuforge_game::{Game, Recorder, Side, Verdict};

use crate::error::{Error, Result};
use crate::games::{GameName, Kit, with_game};
use crate::playing::set_up;

/// A position with the moves that led to it. It never changes: a move gives another. Clones are cheap.
#[derive(Clone)]
pub struct GameState {
    game: GameName,
    typed: Arc<dyn Any + Send + Sync>,
}

impl GameState {
    /// The game that begins at `position`, or at the standard start, and goes on with `moves`.
    /// Both are in the game's notation. A forced pass may be left out.
    pub fn new(game: GameName, position: Option<&str>, moves: &str) -> Result<GameState> {
        with_game!(game, K => set_up::<K>(position, moves).map(GameState::of))
    }

    pub(crate) fn of<K: Kit>(history: Recorder<K>) -> GameState {
        GameState { game: GameName::of::<K>(), typed: Arc::new(history) }
    }

    /// The game that it is of.
    pub fn game(&self) -> GameName {
        self.game
    }

    /// The state after `mv`.
    pub fn after(&self, mv: &str) -> Result<GameState> {
        with_game!(self.game, K => {
            let mut history = self.own::<K>().clone();
            if history.game().outcome().is_some() {
                return Err(Error::new(format!("{mv} cannot be played: the game is over")));
            }
            history.play(mv.trim().parse()?)?;
            Ok(GameState::of(history))
        })
    }

    /// The position, in the game's notation.
    pub fn position(&self) -> String {
        with_game!(self.game, K => self.own::<K>().game().position().to_string())
    }

    /// The position before the first move.
    pub fn start(&self) -> String {
        with_game!(self.game, K => self.own::<K>().start().to_string())
    }

    /// The moves so far, with passes.
    pub fn moves(&self) -> Vec<String> {
        with_game!(self.game, K => {
            self.own::<K>().turns().iter().map(|turn| turn.played().to_string()).collect()
        })
    }

    /// The legal moves. A side that must pass has that one, and a finished game none.
    pub fn legal_moves(&self) -> Vec<String> {
        with_game!(self.game, K => {
            let game = self.own::<K>().game();
            game.moves().filter(|_| game.outcome().is_none()).map(|mv| mv.to_string()).collect()
        })
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        with_game!(self.game, K => self.own::<K>().game().side())
    }

    /// How the rules have ended the game, if they have.
    pub fn verdict(&self) -> Option<Verdict> {
        with_game!(self.game, K => Verdict::of(self.own::<K>().game()))
    }

    /// The board as a piece of HTML that needs nothing else, with the last move marked.
    pub fn html(&self) -> String {
        with_game!(self.game, K => {
            let history = self.own::<K>();
            kifuforge_report::board(history.game(), history.turns().last().map(|it| it.played()))
        })
    }

    /// It with the types of the game `G`.
    pub fn typed<G: Game>(&self) -> Result<&Recorder<G>> {
        self.game.require::<G>("the board").map(|()| self.own())
    }

    fn own<G: Game>(&self) -> &Recorder<G> {
        self.typed.downcast_ref().expect("a state is of its own game")
    }
}

/// The position, in the game's notation.
impl Display for GameState {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.position())
    }
}

impl Debug for GameState {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "GameState({}, {self})", self.game)
    }
}
