//! A game as another crate would write it: the rules of `G`, with some techniques switched over.

use kifuforge_game::{Evaluator, Game, IllegalMove, Score, Side, Tactics, Unit};

pub(crate) const QUIESCENCE: u8 = 1;
pub(crate) const ENDS_IN_MATE: u8 = 2;
pub(crate) const HISTORY_ORDERING: u8 = 4;
pub(crate) const HEURISTIC_PRUNING: u8 = 8;
pub(crate) const PROBCUT: u8 = 16;

/// Each technique in `SWITCHED` is on if it is off in `G`, and off if it is on.
#[derive(Clone, Debug)]
pub(crate) struct Variant<G, const SWITCHED: u8>(pub(crate) G);

/// An evaluator of `G`, for its variants.
pub(crate) struct Adapted<E>(pub(crate) E);

/// It implements the deprecated methods, as a game written before their renaming does.
#[allow(deprecated)]
impl<G: Tactics, const SWITCHED: u8> Tactics for Variant<G, SWITCHED> {
    const SHARP: bool = G::SHARP;
    const QUIESCENCE: bool = G::QUIESCENCE ^ (SWITCHED & QUIESCENCE != 0);
    const ENDS_IN_MATE: bool = G::ENDS_IN_MATE ^ (SWITCHED & ENDS_IN_MATE != 0);
    const HISTORY_ORDERING: bool = G::HISTORY_ORDERING ^ (SWITCHED & HISTORY_ORDERING != 0);
    const HEURISTIC_PRUNING: bool = G::HEURISTIC_PRUNING ^ (SWITCHED & HEURISTIC_PRUNING != 0);
    const PROBCUT: bool = G::PROBCUT ^ (SWITCHED & PROBCUT != 0);

    fn decided(&self, height: usize) -> Option<Score> {
        self.0.decided(height)
    }
    fn board_key(&self) -> u64 {
        self.0.board_key()
    }
    fn freedom(&self) -> Score {
        self.0.freedom()
    }
    fn in_check(&self) -> bool {
        self.0.in_check()
    }
    fn gives_check(&self, mv: G::Move) -> bool {
        self.0.gives_check(mv)
    }
    fn candidates(&self, visit: impl FnMut(G::Move)) {
        self.0.candidates(visit);
    }
    fn mating_move(&mut self) -> Option<G::Move> {
        self.0.mating_move()
    }
    fn signature(&self, mv: G::Move) -> u16 {
        self.0.signature(mv)
    }
    fn captures(&self, visit: impl FnMut(G::Move)) {
        self.0.captures(visit);
    }
    fn recaptures(&self, mv: G::Move) -> bool {
        self.0.recaptures(mv)
    }
    fn gain(&self, mv: G::Move) -> Score {
        self.0.gain(mv)
    }
    fn exchange(&self, mv: G::Move) -> Score {
        self.0.exchange(mv)
    }
    fn skip_turn(&mut self) -> Option<G::Undo> {
        self.0.skip_turn()
    }
}

impl<G: Game, const SWITCHED: u8> Game for Variant<G, SWITCHED> {
    const NAME: &'static str = G::NAME;
    const UNIT: Unit = G::UNIT;
    const PLIES_PER_PHASE: usize = G::PLIES_PER_PHASE;
    const PASS: Option<G::Move> = G::PASS;
    const PLY_LIMIT: usize = G::PLY_LIMIT;

    type Position = G::Position;
    type Move = G::Move;
    type Moves = G::Moves;
    type Undo = G::Undo;

    fn start() -> Self {
        Variant(G::start())
    }
    fn from_position(position: G::Position) -> Self {
        Variant(G::from_position(position))
    }
    fn position(&self) -> G::Position {
        self.0.position()
    }
    fn side(&self) -> Side {
        self.0.side()
    }
    fn ply(&self) -> usize {
        self.0.ply()
    }
    fn moves(&self) -> G::Moves {
        self.0.moves()
    }
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.0.play(mv)
    }
    fn undo(&mut self, undo: G::Undo) {
        self.0.undo(undo);
    }
    fn outcome(&self) -> Option<Score> {
        self.0.outcome()
    }
    fn key(&self) -> u64 {
        self.0.key()
    }
    fn check(&self, mv: G::Move) -> Result<(), IllegalMove> {
        self.0.check(mv)
    }
    fn empties(&self) -> Option<u32> {
        self.0.empties()
    }
}

impl<G: Game, E: Evaluator<G>, const SWITCHED: u8> Evaluator<Variant<G, SWITCHED>> for Adapted<E> {
    type State = E::State;

    fn state(&self, game: &Variant<G, SWITCHED>) -> E::State {
        self.0.state(&game.0)
    }
    fn advance(
        &self,
        before: &E::State,
        game: &Variant<G, SWITCHED>,
        played: &G::Undo,
    ) -> E::State {
        self.0.advance(before, &game.0, played)
    }
    fn score(&self, state: &E::State, game: &Variant<G, SWITCHED>) -> Score {
        self.0.score(state, &game.0)
    }
    fn ending(&self, outcome: Score) -> Score {
        self.0.ending(outcome)
    }
}
