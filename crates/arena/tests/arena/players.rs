//! Players that behave as a test needs them to.

use kifuforge_arena::{Choice, Entrant, Fault, Match, MatchLog, MatchOptions, Openings, Player};
use kifuforge_game::{Game, Record, Recorder};
use kifuforge_othello::{Move, Othello};
use kifuforge_search::Limits;

type Rule<G> = fn(&G) -> Result<Choice<<G as Game>::Move>, Fault>;

struct Scripted<G: Game>(Rule<G>);

impl<G: Game> Player<G> for Scripted<G> {
    fn choose(&mut self, history: &Recorder<G>, _: &Limits) -> Result<Choice<G::Move>, Fault> {
        assert!(!history.must_pass() && history.game().outcome().is_none());
        self.0(history.game())
    }
}

pub(crate) fn scripted<G: Game>(name: &str, rule: Rule<G>) -> Entrant<G> {
    Entrant::new(name, move || Ok(Box::new(Scripted(rule))))
}

pub(crate) fn first_move<G: Game>(game: &G) -> Result<Choice<G::Move>, Fault> {
    Ok(Choice::from(game.moves().next().unwrap()))
}

/// Keeps near the corners without stepping beside them, which is enough to beat chance.
pub(crate) fn cornering() -> Entrant<Othello> {
    scripted("cornering", |game: &Othello| {
        let worth = |mv: &Move| {
            let square = mv.square().unwrap();
            match [square.row(), square.column()].map(|line| line.min(7 - line)) {
                [0, 0] => 3,
                [0 | 1, 0 | 1] => 0,
                [0, _] | [_, 0] => 2,
                _ => 1,
            }
        };
        Ok(game.moves().max_by_key(worth).unwrap().into())
    })
}

pub(crate) fn contest(players: [Entrant<Othello>; 2], options: MatchOptions) -> Match<Othello> {
    Match::new(players.into(), &Openings::random(200, 6, 0), options).unwrap()
}

pub(crate) fn play(players: [Entrant<Othello>; 2], options: MatchOptions) -> MatchLog {
    contest(players, options).play(|_| {}).unwrap().log
}

pub(crate) fn opening(moves: &str) -> Record<Othello> {
    let mut history = Recorder::default();
    for mv in moves.split(' ') {
        history.play(mv.parse().unwrap()).unwrap();
    }
    history.finish(None)
}
