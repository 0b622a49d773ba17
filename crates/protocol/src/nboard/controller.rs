use std::time::Duration;

use kifuforge_arena::{Choice, Fault};
use kifuforge_game::{Game, Recorder};
use kifuforge_othello::{Move, Othello};
use kifuforge_search::Limits;

use super::notation::Annotated;
use super::{clock, game};
use crate::outside::{Controller, Launch, OutsideEngine, Process, legal_move};

/// A depth that leaves it to the clock to end a search.
const UNLIMITED_DEPTH: u32 = 60;

impl OutsideEngine<Othello> {
    /// An engine that speaks the NBoard protocol.
    ///
    /// That can tell it a depth and a clock, but not a number of nodes or when to solve. A time
    /// for each move is told as a clock of that time multiplied by the moves left.
    pub fn nboard(launch: Launch) -> Self {
        OutsideEngine::new(launch, NBoard::default())
    }
}

#[derive(Default)]
struct NBoard {
    pings: u32,
    /// Whether an option has set a depth, which then holds if the limits have none.
    has_own_depth: bool,
    /// The depth that was last sent. Some engines start afresh at each `set depth`.
    depth: Option<u32>,
}

impl Controller<Othello> for NBoard {
    fn handshake(&mut self, engine: &mut Process, options: &[String]) -> Result<(), Fault> {
        let has_own_depth = options.iter().any(|line| line.starts_with("set depth"));
        *self = NBoard { has_own_depth, ..NBoard::default() };
        engine.send("nboard 2");
        options.iter().for_each(|line| engine.send(line));
        Ok(())
    }

    fn new_game(&mut self, engine: &mut Process) -> Result<(), Fault> {
        self.depth = None;
        let pong = self.ping(engine);
        engine.expect(|_, line| (line == pong).then_some(()))
    }

    fn choose(
        &mut self,
        engine: &mut Process,
        history: &Recorder<Othello>,
        limits: &Limits,
    ) -> Result<Choice<Move>, Fault> {
        if let Some(depth) = self.depth_for(limits)?
            && self.depth.replace(depth) != Some(depth)
        {
            engine.send(&format!("set depth {depth}"));
        }
        engine.send(&game::command(history, time_tag(history.game(), limits)));
        // Whatever comes before the pong is about an earlier position. `go` waits for it, since an
        // answer on standard error could overtake it.
        let pong = self.ping(engine);
        engine.expect(|_, line| (line == pong).then_some(()))?;
        engine.send("go");
        let answer = engine.expect(|_, line| Some(line.strip_prefix("===")?.trim().to_owned()))?;
        let answer = Annotated::split(&answer);
        Ok(Choice::Move(legal_move(history.game(), answer.mv)?, answer.score()))
    }
}

impl NBoard {
    /// Sends a ping, and returns the pong to expect.
    fn ping(&mut self, engine: &Process) -> String {
        self.pings = self.pings % 1_000_000 + 1;
        engine.send(&format!("ping {}", self.pings));
        format!("pong {}", self.pings)
    }

    fn depth_for(&self, limits: &Limits) -> Result<Option<u32>, Fault> {
        match limits.depth {
            None if self.has_own_depth => Ok(None),
            None if !limits.is_timed() => Err(Fault::NeverStarted(
                "NBoard cannot limit a search by nodes\n  hint: give this player a depth or a time"
                    .into(),
            )),
            depth => Ok(depth.or(Some(UNLIMITED_DEPTH))),
        }
    }
}

/// The mover's time as the protocol can put it, which knows neither byoyomi nor time per move.
fn time_tag(game: &Othello, limits: &Limits) -> Option<String> {
    let for_each_move =
        |time: Duration| time.saturating_mul(game.empties().unwrap_or(0).div_ceil(2));
    match limits.clock {
        Some(left) => {
            Some(clock::write(left.remaining.saturating_add(left.byoyomi), left.increment))
        }
        None => limits.time.map(|time| clock::write(for_each_move(time), Duration::ZERO)),
    }
}
