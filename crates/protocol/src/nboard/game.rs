//! The game as `set game` and `move` convey it.

use std::time::Duration;

use kifuforge_game::{Game, Recorder};
use kifuforge_othello::{Move, Othello};
use kifuforge_records::othello::ggf;
use kifuforge_search::Clock;

use super::clock;
use super::notation::Annotated;

/// What a side has for each move once its time has run out and the GUI lets it play on.
const OVERTIME: Duration = Duration::from_secs(1);

/// A game with the clocks that it began with.
#[derive(Default)]
pub(super) struct TimedGame {
    history: Recorder<Othello>,
    clocks: [Option<Clock>; 2],
}

impl TimedGame {
    /// Reads the argument of `set game`. `TB` and `TW` give each side a clock of its own.
    pub(super) fn parse(text: &str) -> Result<TimedGame, String> {
        let history = ggf::parse(text).map_err(|cause| format!("set game: {cause}"))?;
        let tag = |opening| Some(text.split_once(opening)?.1.split_once(']')?.0);
        let clocks = ["TB[", "TW["].map(|own| tag(own).or(tag("TI[")).and_then(clock::parse));
        Ok(TimedGame { history, clocks })
    }

    pub(super) fn history(&self) -> &Recorder<Othello> {
        &self.history
    }

    /// Plays the argument of `move`. After an error the game is as it was.
    pub(super) fn play(&mut self, text: &str) -> Result<(), String> {
        let annotated = Annotated::split(text);
        let mv: Move = annotated.mv.parse().map_err(|cause| format!("move: {cause}"))?;
        let time = annotated.time().map_err(|cause| format!("move: {cause}"))?;
        self.history.play(mv).map_err(|cause| format!("illegal {cause}"))?.time = time;
        Ok(())
    }

    /// What is left of the mover's clock.
    pub(super) fn clock(&self) -> Option<Clock> {
        let whole = self.clocks[self.history.game().side().index()]?;
        let skipped = self.history.turns().len() % 2;
        let mut own = self.history.turns().iter().skip(skipped).step_by(2);
        let left = own.try_fold(whole, |clock, turn| clock.after(turn.time.unwrap_or_default()));
        Some(left.unwrap_or(Clock::new(OVERTIME, Duration::ZERO)))
    }

    /// Whether this is `earlier`, perhaps with more moves.
    pub(super) fn continues(&self, earlier: &TimedGame) -> bool {
        let moves = |game: &TimedGame| {
            Vec::from_iter(game.history.turns().iter().map(|turn| turn.played()))
        };
        self.history.start() == earlier.history.start() && moves(self).starts_with(&moves(earlier))
    }
}

/// The `set game` line for `history`. It has no move times, so `time` is what is left.
pub(super) fn command(history: &Recorder<Othello>, time: Option<String>) -> String {
    let mut untimed = Recorder::new(history.start());
    for turn in history.turns() {
        untimed.play(turn.played()).expect("a history is legal");
    }
    let time = time.map(|time| format!("TI[{time}]")).unwrap_or_default();
    format!("set game {}", ggf::write(&untimed).replacen("TI[0]", &time, 1))
}
