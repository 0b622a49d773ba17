//! The arguments of `go` and `ponderhit`.

use std::time::Duration;

use kifuforge_game::Side;
use kifuforge_search::{Clock, Limits};
use kifuforge_shogi::Move;

/// What a `go` command asks for.
#[derive(Clone, Default)]
pub(super) struct Go {
    /// As far as they are given.
    pub(super) limits: Limits,
    /// The search goes on until `stop`.
    pub(super) is_infinite: bool,
    /// The limits begin to count at `ponderhit`.
    pub(super) ponders: bool,
    /// It asks for the solution of a mating problem.
    pub(super) wants_mate: bool,
    /// The moves to choose among, if any are named.
    pub(super) moves: Vec<Move>,
}

impl Go {
    /// Takes the arguments in `text`, which replace those of the same name, and says what is wrong
    /// with any that it leaves out. Unknown words are skipped, as the protocol asks.
    pub(super) fn read(&mut self, text: &str, side: Side) -> Vec<String> {
        let (mut words, mut faults) = (text.split_whitespace().peekable(), Vec::new());
        let [own_time, own_increment] =
            if side == Side::Black { ["btime", "binc"] } else { ["wtime", "winc"] };
        while let Some(word) = words.next() {
            let limits = &mut self.limits;
            let set: fn(&mut Limits, u64) = match word {
                "depth" => {
                    |limits, plies| limits.depth = Some(plies.clamp(1, u32::MAX.into()) as u32)
                }
                "nodes" => |limits, nodes| limits.nodes = Some(nodes.max(1)),
                "mate" if words.peek().is_some_and(|&next| next != "infinite") => {
                    self.wants_mate = true;
                    |limits, time| limits.time = Some(Duration::from_millis(time))
                }
                "movetime" => |limits, time| limits.time = Some(Duration::from_millis(time)),
                "byoyomi" => |limits, time| clock(limits).byoyomi = Duration::from_millis(time),
                _ if word == own_time => {
                    |limits, time| clock(limits).remaining = Duration::from_millis(time)
                }
                _ if word == own_increment => {
                    |limits, time| clock(limits).increment = Duration::from_millis(time)
                }
                "searchmoves" => {
                    self.moves =
                        std::iter::from_fn(|| words.next_if_map(|mv| mv.parse().or(Err(mv))))
                            .collect();
                    faults.extend(
                        self.moves
                            .is_empty()
                            .then(|| "searchmoves needs moves, such as 7g7f".into()),
                    );
                    continue;
                }
                _ => {
                    self.is_infinite |= word == "infinite";
                    self.ponders |= word == "ponder";
                    self.wants_mate |= word == "mate";
                    continue;
                }
            };
            match words.next_if_map(|number| number.parse::<i64>().or(Err(number))) {
                // A controller may send a clock that has run below zero.
                Some(number) => set(limits, number.max(0) as u64),
                None => faults.push(format!("{word} needs a whole number")),
            }
        }
        self.settle_clock();
        faults
    }

    fn settle_clock(&mut self) {
        let limits = &mut self.limits;
        // Beside another limit, a clock of zeros means that there is no clock.
        let has_other = limits.depth.is_some() || limits.nodes.is_some() || limits.time.is_some();
        limits.clock.take_if(|clock| has_other && *clock == Clock::default());
        // With nothing else to play on, the increment must be one that comes before the move.
        if let Some(clock) = &mut limits.clock
            && clock.remaining.is_zero()
            && clock.byoyomi.is_zero()
        {
            clock.remaining = clock.increment;
        }
    }
}

fn clock(limits: &mut Limits) -> &mut Clock {
    limits.clock.get_or_insert_default()
}
