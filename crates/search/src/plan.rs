//! Turns limits into decisions: which depths to search, for how long, and when to solve.

use std::time::{Duration, Instant};

use kifuforge_game::{Budget, Stop, Tactics};

use crate::table::Table;
use crate::tree::MAX_DEPTH;
use crate::{Clock, Limits};

/// A fixed depth up to this is searched at full width, unless the limits say otherwise.
const FULL_WIDTH_DEPTH: u32 = 10;

/// Solving costs about as much as a search that stops so many plies short of the end.
const SOLVER_HEAD_START: u32 = 10;

/// Kept back on a clock for delays outside the search, such as a busy machine or a slow pipe.
const RESERVE: Duration = Duration::from_millis(120);

pub(crate) struct Plan {
    started: Instant,
    pub(crate) budget: Budget,
    /// No deeper pass starts after so much time.
    last_call: Option<Duration>,
    /// The depth of the last pass before solving, or of all.
    pub(crate) depth: u32,
    /// Whether only the last pass counts, so that passes before it just help to order moves.
    is_fixed: bool,
    pub(crate) solves: bool,
    pub(crate) selective: bool,
}

impl Plan {
    pub(crate) fn new<G: Tactics>(game: &G, limits: &Limits, stop: &Stop, can_solve: bool) -> Plan {
        let started = Instant::now();
        let share = limits.clock.map(|clock| Share::of(clock, game.empties()));
        let longest = [limits.time, share.map(|share| share.most)].into_iter().flatten().min();
        let mut budget = Budget::default();
        budget.stop = stop.clone();
        budget.deadline = longest.and_then(|time| started.checked_add(time));
        budget.nodes = limits.nodes;

        let empties = game.empties().unwrap_or(u32::MAX);
        let solves = can_solve && limits.solves_from().is_none_or(|from| empties <= from);
        let horizon = if solves { empties.saturating_sub(SOLVER_HEAD_START) } else { empties };
        let depth = limits.depth.unwrap_or(MAX_DEPTH).min(horizon).clamp(1, MAX_DEPTH);
        Plan {
            started,
            budget,
            last_call: share.map(|share| share.usual / 2),
            depth,
            is_fixed: !G::SHARP
                && limits.depth.is_some()
                && limits.nodes.is_none()
                && longest.is_none(),
            solves,
            selective: limits
                .selective
                .unwrap_or(G::SHARP || limits.depth.is_none_or(|d| d > FULL_WIDTH_DEPTH)),
        }
    }

    /// The depths to search, in turn. Toward a fixed depth they rise by two, as searches that
    /// end on the same side agree best on the order of moves.
    pub(crate) fn depths(&self) -> impl Iterator<Item = u32> + use<> {
        let (first, step) = if self.is_fixed { (2 - self.depth % 2, 2) } else { (1, 1) };
        (first..=self.depth).step_by(step)
    }

    /// Whether the search has a clock, and so gains by not using its time.
    pub(crate) fn saves_time(&self) -> bool {
        self.last_call.is_some()
    }

    pub(crate) fn has_time_for_more(&self) -> bool {
        self.last_call.is_none_or(|last_call| self.elapsed() < last_call)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// A table size that the search can fill, in bytes. A larger one only takes longer to clear.
    pub(crate) fn table_bytes<G: Tactics>(&self) -> usize {
        let by_depth = Table::bytes_for(self.depth) as u64;
        let time = self.budget.deadline.map(|end| end.saturating_duration_since(self.started));
        let by_time = time
            .map(|time| (time.as_micros() as u64).saturating_mul(if G::SHARP { 64 } else { 16 }));
        let by_nodes =
            self.budget.nodes.map(|nodes| nodes.saturating_mul(if G::SHARP { 128 } else { 4 }));
        let bytes = [by_time, by_nodes].into_iter().flatten().fold(by_depth, u64::min);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}

/// The part of a clock's time that one move gets.
#[derive(Clone, Copy)]
struct Share {
    usual: Duration,
    most: Duration,
}

impl Share {
    fn of(clock: Clock, empties: Option<u32>) -> Share {
        // The last dozen squares are solved in no time.
        let moves_left = empties.map_or(40, |empties| empties.saturating_sub(12) / 2 + 2);
        let spare = clock.remaining.saturating_sub(RESERVE);
        let free = clock.byoyomi.saturating_sub(RESERVE).max(clock.byoyomi / 4);
        let usual = (spare / moves_left).saturating_add(clock.increment);
        let most = usual.saturating_mul(3).min(spare / 2);
        // Byoyomi cannot be saved, so passes may begin until all of it is used.
        Share {
            usual: usual.saturating_add(free.saturating_mul(2)),
            most: most.saturating_add(free),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_gets_more_than_half_of_the_clock_whatever_the_increment() {
        for millis in [0, 50, 200, 1000, 600_000] {
            let clock = Clock::new(Duration::from_millis(millis), Duration::from_secs(5));
            for empties in [None, Some(1), Some(20), Some(60)] {
                assert!(Share::of(clock, empties).most <= clock.remaining / 2);
            }
        }
    }
}
