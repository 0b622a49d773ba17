//! Time management, and the other decisions that follow from the limits:
//! which depths to search, for how long, and when to solve.

use std::time::{Duration, Instant};

use kifuforge_game::{Budget, Solver, Stop, Tactics};

use crate::table::TranspositionTable;
use crate::tree::MAX_DEPTH;
use crate::{Clock, Limits};

pub(crate) struct Plan {
    started: Instant,
    pub(crate) budget: Budget,
    /// No iteration starts after this time. The budget's deadline is the hard limit.
    soft_limit: Option<Duration>,
    /// The depth of the last iteration before solving, or of all.
    pub(crate) depth: u32,
    /// The plies between two iterations.
    step: u32,
    pub(crate) solves: bool,
    pub(crate) selective: bool,
    pub(crate) threads: usize,
    /// The size of the table, if the limits set it.
    table_bytes: Option<usize>,
}

impl Plan {
    pub(crate) fn new<G: Tactics>(
        game: &G,
        limits: &Limits,
        stop: &Stop,
        solver: Option<&dyn Solver<G>>,
    ) -> Plan {
        let started = Instant::now();
        let overhead = limits.overhead.unwrap_or(Limits::DEFAULT_OVERHEAD);
        let share = limits.clock.map(|clock| Share::of(clock, game.moves_to_go(), overhead));
        let longest = [limits.time, share.map(|share| share.most)].into_iter().flatten().min();
        let mut budget = Budget::default();
        budget.stop = stop.clone();
        budget.deadline = longest.and_then(|time| started.checked_add(time));
        budget.nodes = limits.nodes;

        let empties = game.empties().unwrap_or(u32::MAX);
        let solver = solver.filter(|_| limits.solves_from().is_none_or(|from| empties <= from));
        let horizon = empties.saturating_sub(solver.map_or(0, Solver::handover_plies));
        // Toward a fixed depth only the last iteration counts, and the others just order moves.
        let is_fixed = limits.depth.is_some() && limits.nodes.is_none() && longest.is_none();
        let is_deep = limits.depth.is_none_or(|depth| depth.max(1) > G::FULL_WIDTH_DEPTH);
        let depth = limits.depth.unwrap_or(MAX_DEPTH).min(horizon).clamp(1, MAX_DEPTH);
        Plan {
            started,
            budget,
            soft_limit: share.map(|share| share.usual / 2),
            depth,
            step: if is_fixed { G::DEPTH_STEP.max(1) } else { 1 },
            solves: solver.is_some(),
            selective: limits.selective.unwrap_or(is_deep),
            threads: limits.thread_count(),
            table_bytes: limits.table_bytes,
        }
    }

    /// The depths to search, in turn.
    pub(crate) fn depths(&self) -> impl Iterator<Item = u32> + use<> {
        ((self.depth - 1) % self.step + 1..=self.depth).step_by(self.step as usize)
    }

    /// Whether the search has a clock, and so gains by not using its time.
    pub(crate) fn saves_time(&self) -> bool {
        self.soft_limit.is_some()
    }

    pub(crate) fn has_time_for_more(&self) -> bool {
        self.soft_limit.is_none_or(|soft_limit| self.elapsed() < soft_limit)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The size of the table: as set, or else what the search can fill, up to `most`. A larger
    /// one only takes longer to clear.
    pub(crate) fn table_bytes<G: Tactics>(&self, most: usize) -> usize {
        let by_depth = TranspositionTable::bytes_for(self.depth) as u64;
        let time = self.budget.deadline.map(|end| end.saturating_duration_since(self.started));
        let rate = G::TABLE_BYTES_PER_MICROSECOND.saturating_mul(self.threads as u64);
        let by_time = time.map(|time| (time.as_micros() as u64).saturating_mul(rate));
        let by_nodes = self.budget.nodes.map(|nodes| nodes.saturating_mul(G::TABLE_BYTES_PER_NODE));
        let bytes = [by_time, by_nodes].into_iter().flatten().fold(by_depth, u64::min);
        self.table_bytes.unwrap_or(bytes.min(most as u64) as usize)
    }
}

/// The part of a clock's time that one move gets.
#[derive(Clone, Copy)]
struct Share {
    usual: Duration,
    most: Duration,
}

impl Share {
    fn of(clock: Clock, moves_to_go: u32, overhead: Duration) -> Share {
        let spare = clock.remaining.saturating_sub(overhead);
        let free = clock.byoyomi.saturating_sub(overhead).max(clock.byoyomi / 4);
        let usual = (spare / moves_to_go.max(1)).saturating_add(clock.increment);
        let most = usual.saturating_mul(3).min(spare / 2);
        // Byoyomi cannot be saved, so iterations may begin until all of it is used.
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
            for moves_to_go in [0, 2, 6, 40] {
                let share = Share::of(clock, moves_to_go, Limits::DEFAULT_OVERHEAD);
                assert!(share.most <= clock.remaining / 2);
            }
        }
    }

    #[test]
    fn all_of_the_byoyomi_is_used_but_the_overhead() {
        let clock = Clock { byoyomi: Duration::from_secs(2), ..Clock::default() };
        for (overhead, used) in [(0, 2000), (700, 1300), (5000, 500)] {
            let share = Share::of(clock, 40, Duration::from_millis(overhead));
            assert_eq!([share.most, share.usual / 2], [Duration::from_millis(used); 2]);
        }
    }

    #[test]
    fn a_game_at_the_hard_limit_and_late_by_the_overhead_never_loses_on_time() {
        let overhead = Duration::from_millis(200);
        for [main, increment, byoyomi] in [[10, 1, 0], [600, 10, 0], [0, 0, 1], [60, 0, 10]] {
            let [remaining, increment, byoyomi] =
                [main, increment, byoyomi].map(Duration::from_secs);
            let mut clock = Clock { remaining, increment, byoyomi };
            for _ in 0..300 {
                clock = clock.after(Share::of(clock, 40, overhead).most + overhead).unwrap();
            }
        }
    }
}
