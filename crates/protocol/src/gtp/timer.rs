use std::time::Duration;

use kifuforge_game::Side;
use kifuforge_search::Clock;

/// Both clocks of a game, with Canadian byoyomi taken as an equal share for each of its moves.
#[derive(Default)]
pub(super) struct Timer {
    settings: Option<Clock>,
    clocks: [Option<Clock>; 2],
}

impl Timer {
    /// The clocks of `time_settings`. A period without stones means no limit, as does no time.
    pub(super) fn new(main: Duration, period: Duration, stones: u32) -> Timer {
        let is_unlimited = if period.is_zero() { main.is_zero() } else { stones == 0 };
        let settings = (!is_unlimited).then(|| clock(main, period / stones.max(1)));
        Timer { settings, clocks: [settings; 2] }
    }

    pub(super) fn reset(&mut self) {
        self.clocks = [self.settings; 2];
    }

    /// Takes in a `time_left`, which has stones once the main time is used up.
    pub(super) fn set(&mut self, side: Side, left: Duration, stones: u32) {
        self.clocks[side.index()] = Some(match left.checked_div(stones) {
            Some(share) => clock(Duration::ZERO, share),
            None => clock(left, self.settings.unwrap_or_default().byoyomi),
        });
    }

    /// Runs a clock down, for controllers that never send `time_left`.
    pub(super) fn charge(&mut self, side: Side, spent: Duration) {
        if let Some(clock) = &mut self.clocks[side.index()] {
            clock.remaining = clock.remaining.saturating_sub(spent);
        }
    }

    pub(super) fn clock(&self, side: Side) -> Option<Clock> {
        self.clocks[side.index()]
    }
}

fn clock(remaining: Duration, byoyomi: Duration) -> Clock {
    let mut clock = Clock::new(remaining, Duration::ZERO);
    clock.byoyomi = byoyomi;
    clock
}
