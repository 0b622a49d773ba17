use std::time::Duration;

use kifuforge_arena::{Choice, Fault};
use kifuforge_game::{Game, Recorder, Side};
use kifuforge_othello::{Move, Othello};
use kifuforge_search::Limits;

use crate::line::{excerpt, first_word};
use crate::outside::{Controller, Launch, OutsideEngine, Process, Stream, legal_move};

impl OutsideEngine<Othello> {
    /// An engine that speaks GTP.
    ///
    /// GTP can tell it the time, in whole seconds, but neither a depth, a number of nodes nor a
    /// start other than the standard one.
    pub fn gtp(launch: Launch) -> Self {
        OutsideEngine::new(launch, Gtp::default())
    }
}

#[derive(Default)]
struct Gtp {
    /// The moves on the engine's board, passes included.
    board: Vec<Move>,
    knows_time_settings: bool,
}

impl Controller<Othello> for Gtp {
    fn handshake(&mut self, engine: &mut Process, options: &[String]) -> Result<(), Fault> {
        let mut commands = ["boardsize 8"].into_iter().chain(options.iter().map(String::as_str));
        commands.try_for_each(|line| demand(engine, line, Fault::NeverStarted).map(drop))
    }

    fn new_game(&mut self, engine: &mut Process) -> Result<(), Fault> {
        *self = Gtp::default();
        demand(engine, "clear_board", Fault::Crashed).map(drop)
    }

    fn choose(
        &mut self,
        engine: &mut Process,
        history: &Recorder<Othello>,
        limits: &Limits,
    ) -> Result<Choice<Move>, Fault> {
        if history.start() != Othello::start() {
            return Err(Fault::NeverStarted(
                "GTP cannot set up a position, and this game does not begin at the standard \
                 start\n  hint: give the openings as moves, or drive the engine over NBoard"
                    .into(),
            ));
        }
        let colour = colour(history.game().side());
        self.catch_up(engine, history)?;
        self.tell_time(engine, colour, limits)?;
        let answer = demand(engine, &format!("genmove {colour}"), Fault::Illegal)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Choice::Resign);
        }
        let mv = legal_move(history.game(), first_word(&answer).0)?;
        self.board.push(mv);
        Ok(mv.into())
    }
}

impl Gtp {
    /// Brings the engine's board to the end of `history`.
    fn catch_up(&mut self, engine: &mut Process, history: &Recorder<Othello>) -> Result<(), Fault> {
        let moves: Vec<Move> = history.turns().iter().map(|turn| turn.played()).collect();
        if !moves.starts_with(&self.board) {
            self.new_game(engine)?;
        }
        for (turn, &mv) in moves.iter().enumerate().skip(self.board.len()) {
            let command = format!("play {} {mv}", colour(Side::BOTH[turn % 2]));
            if mv == Move::PASS {
                // Some engines must be told of a pass. Others have made it already, and refuse.
                ask(engine, &command)?.ok();
            } else {
                demand(engine, &command, Fault::Illegal)?;
            }
        }
        self.board = moves;
        Ok(())
    }

    /// The commands about time are optional, so the engine may refuse them.
    fn tell_time(
        &mut self,
        engine: &mut Process,
        colour: &str,
        limits: &Limits,
    ) -> Result<(), Fault> {
        let (main, per_move) = match (limits.clock, limits.time) {
            (Some(clock), _) => (clock.remaining, clock.byoyomi),
            (None, Some(time)) => (Duration::ZERO, time),
            (None, None) => return Ok(()),
        };
        // No time at all would mean no limit.
        let (main, per_move) = match (main.as_secs(), per_move.as_secs()) {
            (0, 0) => (0, 1),
            seconds => seconds,
        };
        if !std::mem::replace(&mut self.knows_time_settings, true) {
            ask(engine, &format!("time_settings {main} {per_move} {}", per_move.min(1)))?.ok();
        }
        let (left, stones) = if main > 0 { (main, 0) } else { (per_move, 1) };
        ask(engine, &format!("time_left {colour} {left} {stones}")).map(drop)
    }
}

fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// The first line of the engine's answer, or of its refusal.
fn ask(engine: &mut Process, command: &str) -> Result<Result<String, String>, Fault> {
    engine.send(command);
    engine.expect(|stream, line| match (stream, line.split_at_checked(1)?) {
        // A banner may have a rule of equals signs.
        (Stream::Output, ("=", answer)) if !answer.starts_with('=') => {
            Some(Ok(answer.trim().to_owned()))
        }
        (Stream::Output, ("?", reason)) => Some(Err(excerpt(reason.trim()))),
        _ => None,
    })
}

/// The engine's answer. A refusal is a `fault`.
fn demand(
    engine: &mut Process,
    command: &str,
    fault: fn(String) -> Fault,
) -> Result<String, Fault> {
    ask(engine, command)?.map_err(|reason| fault(format!("refused {command:?}: {reason}")))
}
