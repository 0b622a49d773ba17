use std::time::Duration;

use kifuforge_arena::{Choice, Fault};
use kifuforge_game::{Recorder, Side};
use kifuforge_records::shogi::usi;
use kifuforge_search::{Clock, Limits};
use kifuforge_shogi::{Move, Shogi};

use super::info;
use crate::line::first_word;
use crate::outside::{Controller, Launch, OutsideEngine, Process, Stream, legal_move};

impl OutsideEngine<Shogi> {
    /// An engine that speaks USI. All limits are told in `go`; not every engine obeys a depth,
    /// a number of nodes or a time for each move, but all know a clock. GPS Shogi is told its
    /// limits in the only way that it survives.
    pub fn usi(launch: Launch) -> Self {
        let threads = launch.threads;
        OutsideEngine::new(launch, Usi { threads, is_gps: false, is_ready: false, nodes: None })
    }
}

/// What engines call their number of threads.
const THREAD_OPTIONS: [&str; 3] = ["Threads", "Thread", "USI_Threads"];

struct Usi {
    threads: Option<usize>,
    is_gps: bool,
    /// Whether it has said `readyok` since its start and its last `gameover`. A teacher begins anew
    /// for each position, and YaneuraOu takes a tenth of a second to say that.
    is_ready: bool,
    /// The last count that the engine gave for its last move.
    nodes: Option<u64>,
}

impl Controller<Shogi> for Usi {
    fn handshake(&mut self, engine: &mut Process, options: &[String]) -> Result<(), Fault> {
        engine.send("usi");
        self.is_ready = false;
        let mut thread_option = None;
        engine.expect(|stream, line| {
            self.is_gps |= line.starts_with("id name gpsshogi");
            let offered = line.strip_prefix("option name ").map(|rest| first_word(rest).0);
            thread_option =
                THREAD_OPTIONS.into_iter().find(|&name| Some(name) == offered).or(thread_option);
            (stream == Stream::Output && line == "usiok").then_some(())
        })?;
        if let Some((name, threads)) = thread_option.zip(self.threads) {
            engine.send(&format!("setoption name {name} value {threads}"));
        }
        options.iter().for_each(|line| engine.send(line));
        Ok(())
    }

    fn new_game(&mut self, engine: &mut Process) -> Result<(), Fault> {
        if !self.is_ready {
            engine.send("isready");
            engine.expect(|stream, line| {
                (stream == Stream::Output && line == "readyok").then_some(())
            })?;
            self.is_ready = true;
        }
        engine.send("usinewgame");
        Ok(())
    }

    fn game_over(&mut self, engine: &Process, side: Side, winner: Option<Side>) {
        self.is_ready = false;
        engine.send(match winner {
            None => "gameover draw",
            Some(winner) if winner == side => "gameover win",
            Some(_) => "gameover lose",
        });
    }

    fn choose(
        &mut self,
        engine: &mut Process,
        history: &Recorder<Shogi>,
        limits: &Limits,
    ) -> Result<Choice<Move>, Fault> {
        let go = if self.is_gps { go_for_gps(limits)? } else { go(limits) };
        engine.send(&format!("{}\n{go}", usi::write(history)));
        let mut score = None;
        self.nodes = None;
        let answer = engine.expect(|stream, line| match first_word(line) {
            _ if stream != Stream::Output => None,
            ("bestmove", rest) => Some(first_word(rest).0.to_owned()),
            ("info", rest) => {
                (score, self.nodes) =
                    (info::best_score(rest).or(score), info::nodes(rest).or(self.nodes));
                None
            }
            _ => None,
        })?;
        match answer.as_str() {
            "resign" => Ok(Choice::Resign),
            // A game in which that is true has ended before the question.
            "win" => {
                Err(Fault::Illegal("a declaration that the 27-point rule does not allow".into()))
            }
            mv => Ok(Choice::Move(legal_move(history.game(), mv)?, score)),
        }
    }

    fn nodes(&self) -> Option<u64> {
        self.nodes
    }
}

/// The `go` command for `limits`.
fn go(limits: &Limits) -> String {
    let mut line = "go".to_owned();
    line.extend(limits.clock.map(clock_words));
    line.extend(limits.time.map(|time| format!(" movetime {}", time.as_millis().max(1))));
    line.extend(limits.depth.map(|depth| format!(" depth {depth}")));
    line.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
    line
}

/// The same for GPS Shogi, which aborts at any word but those of a main time and a byoyomi.
fn go_for_gps(limits: &Limits) -> Result<String, Fault> {
    /// Long enough for any depth that it allows.
    const AMPLE: Duration = Duration::from_secs(3600);
    let mut clock = limits.clock.unwrap_or_default();
    clock.increment = Duration::ZERO;
    if limits.clock.is_none() {
        let refusal =
            "GPS Shogi cannot limit a search by nodes\n  hint: give this player a depth or a time";
        let time = limits.time.or(limits.depth.map(|_| AMPLE));
        clock.byoyomi = time.ok_or_else(|| Fault::NeverStarted(refusal.into()))?;
    }
    let depth = limits.depth.map(|depth| format!("setoption name LimitDepth value {depth}\n"));
    Ok(format!("{}go{}", depth.unwrap_or_default(), clock_words(clock)))
}

/// Only the mover's clock is known, so both sides are given that.
fn clock_words(clock: Clock) -> String {
    let [left, increment, byoyomi] =
        [clock.remaining, clock.increment, clock.byoyomi].map(|time| time.as_millis());
    if increment > 0 {
        format!(" btime {left} wtime {left} binc {increment} winc {increment}")
    } else {
        format!(" btime {left} wtime {left} byoyomi {byoyomi}")
    }
}
