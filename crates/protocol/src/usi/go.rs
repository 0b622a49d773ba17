//! The arguments of `go` and `ponderhit`, read and written.

use std::time::Duration;

use kifuforge_game::Side;
use kifuforge_search::{Clock, Limits};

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
}

impl Go {
    /// This request with the arguments in `text`, which replace those of the same name. Unknown
    /// words are skipped, as the protocol asks.
    pub(super) fn with(&self, text: &str, side: Side) -> Result<Go, String> {
        let (mut go, mut words) = (self.clone(), text.split_whitespace());
        let [own_time, own_increment] =
            if side == Side::Black { ["btime", "binc"] } else { ["wtime", "winc"] };
        while let Some(word) = words.next() {
            // A controller may send a clock that has run below zero.
            let mut number = || match words.next().map(str::parse::<i64>) {
                Some(Ok(number)) => Ok(number.max(0) as u64),
                _ => Err(format!("{word} needs a whole number")),
            };
            let limits = &mut go.limits;
            match word {
                "infinite" => go.is_infinite = true,
                "ponder" => go.ponders = true,
                "mate" => go.wants_mate = true,
                "depth" => limits.depth = Some(number()?.clamp(1, u32::MAX.into()) as u32),
                "nodes" => limits.nodes = Some(number()?.max(1)),
                "movetime" => limits.time = Some(Duration::from_millis(number()?)),
                "byoyomi" => {
                    limits.clock.get_or_insert_default().byoyomi = Duration::from_millis(number()?)
                }
                _ if word == own_time => {
                    limits.clock.get_or_insert_default().remaining =
                        Duration::from_millis(number()?)
                }
                _ if word == own_increment => {
                    limits.clock.get_or_insert_default().increment =
                        Duration::from_millis(number()?)
                }
                _ => {}
            }
        }
        // Beside another limit, a clock of zeros means that there is no clock.
        let has_other =
            go.limits.depth.is_some() || go.limits.nodes.is_some() || go.limits.time.is_some();
        go.limits.clock.take_if(|clock| has_other && *clock == Clock::default());
        Ok(go)
    }
}

/// The command for `limits`. Only the mover's clock is known, so both sides are given that.
pub(super) fn command(limits: &Limits) -> String {
    let mut line = "go".to_owned();
    if let Some(clock) = limits.clock {
        let [left, increment, byoyomi] =
            [clock.remaining, clock.increment, clock.byoyomi].map(|time| time.as_millis());
        line += &format!(" btime {left} wtime {left}");
        line += &if increment > 0 {
            format!(" binc {increment} winc {increment}")
        } else {
            format!(" byoyomi {byoyomi}")
        };
    }
    line.extend(limits.time.map(|time| format!(" movetime {}", time.as_millis().max(1))));
    line.extend(limits.depth.map(|depth| format!(" depth {depth}")));
    line.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
    line
}
