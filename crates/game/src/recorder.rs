use crate::{Game, IllegalMove, Info, Record, Turn, Verdict};

/// Follows a game move by move, refusing illegal ones, and ends in a [`Record`].
///
/// It is also what players and engines are shown: the game as it stands and how it got there.
#[derive(Clone, Debug)]
pub struct Recorder<G: Game> {
    start: G::Position,
    turns: Vec<Turn<G::Move>>,
    game: G,
}

impl<G: Game> Recorder<G> {
    /// A game that begins at `start`.
    pub fn new(start: G::Position) -> Self {
        Recorder { start, turns: Vec::with_capacity(64), game: G::from_position(start) }
    }

    /// A game that goes on from the end of `record`.
    pub fn after(record: &Record<G>) -> Self {
        Recorder { start: record.start, turns: record.turns.clone(), game: record.end() }
    }

    /// The position before the first turn.
    pub fn start(&self) -> G::Position {
        self.start
    }

    /// The turns so far, passes included.
    pub fn turns(&self) -> &[Turn<G::Move>] {
        &self.turns
    }

    /// The last turn, to annotate.
    pub fn last_turn_mut(&mut self) -> Option<&mut Turn<G::Move>> {
        self.turns.last_mut()
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Whether the side to move can do nothing but pass.
    pub fn must_pass(&self) -> bool {
        G::PASS.is_some_and(|pass| self.game.check(pass).is_ok())
    }

    /// Plays `mv` and returns its turn, to annotate. A forced pass before it may be left out.
    ///
    /// After an error the game is as it was.
    pub fn play(&mut self, mv: G::Move) -> Result<&mut Turn<G::Move>, ReplayError> {
        if let Err(cause) = self.game.check(mv) {
            let Some(pass) = G::PASS.filter(|_| self.must_pass()) else {
                return Err(self.refusal(mv, cause));
            };
            let undo = self.game.play(pass);
            if let Err(cause) = self.game.check(mv) {
                self.game.undo(undo);
                return Err(self.refusal(mv, cause));
            }
            self.turns.push(Turn::new(pass));
        }
        self.game.play(mv);
        Ok(self.turns.push_mut(Turn::new(mv)))
    }

    /// Takes back all turns after the first `turns`.
    pub fn rewind(&mut self, turns: usize) {
        self.turns.truncate(turns);
        self.game = G::from_position(self.start);
        for turn in &self.turns {
            self.game.play(turn.played());
        }
    }

    /// The record of the game. The `stated` verdict counts only if the board gives none.
    pub fn finish(mut self, stated: Option<Verdict>) -> Record<G> {
        // Formats differ on whether they write a last pass, and the game is the same either way.
        self.turns.pop_if(|turn| Some(turn.played()) == G::PASS);
        let on_the_board = Verdict::of(&self.game);
        Record {
            start: self.start,
            turns: self.turns,
            verdict: on_the_board.or(stated),
            finished: on_the_board.is_some(),
            info: Info::default(),
            solutions: Vec::new(),
        }
    }

    #[cold]
    fn refusal(&self, mv: G::Move, cause: IllegalMove) -> ReplayError {
        let played = self.turns.iter().filter(|turn| Some(turn.played()) != G::PASS).count();
        ReplayError { number: played + 1, mv: mv.to_string(), cause }
    }
}

/// A game from the standard start.
impl<G: Game> Default for Recorder<G> {
    fn default() -> Self {
        Recorder::new(G::start().position())
    }
}

/// A move that a [`Recorder`] refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {mv}, {cause}")]
#[non_exhaustive]
pub struct ReplayError {
    /// The number of the move, from 1 and without passes.
    pub number: usize,
    /// The move, as the game writes it.
    pub mv: String,
    /// What is wrong with it.
    pub cause: IllegalMove,
}
