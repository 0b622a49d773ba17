//! Plays games between two players, by the rules and by the clock.

use std::time::{Duration, Instant};

use kifuforge_game::{Game, Record, Recorder, Side, Stop, Verdict};
use kifuforge_search::Limits;

use crate::log::{Ending, Played};
use crate::openings::spell;
use crate::{ArenaError, Cause, Choice, Entrant, Fault, Player};

/// How long a player has thought. It differs from run to run, so the log does not hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeUsed {
    /// The time.
    pub time: Duration,
    /// The moves chosen in it.
    pub moves: u64,
}

impl TimeUsed {
    pub(crate) fn add(&mut self, more: TimeUsed) {
        self.time += more.time;
        self.moves += more.moves;
    }
}

/// An entrant's player on one thread.
pub(crate) struct Seat<'a, G: Game> {
    entrant: &'a Entrant<G>,
    player: Box<dyn Player<G>>,
    /// The entrant's limits, with the clock as it stands.
    limits: Limits,
    used: TimeUsed,
}

/// Why a player leaves a game.
enum Exit {
    Loses(Ending),
    Fails(ArenaError),
}

impl<'a, G: Game> Seat<'a, G> {
    pub(crate) fn new(entrant: &'a Entrant<G>) -> Result<Self, ArenaError> {
        let (player, limits) = (entrant.seat()?, entrant.profile().limits.clone());
        Ok(Seat { entrant, player, limits, used: TimeUsed::default() })
    }

    /// The time used since this was last asked.
    pub(crate) fn take_time_used(&mut self) -> TimeUsed {
        std::mem::take(&mut self.used)
    }

    fn begin(&mut self, seed: u64) -> Result<(), Exit> {
        self.limits.clock = self.entrant.profile().limits.clock;
        self.player.new_game(seed).map_err(|fault| self.exit(fault))
    }

    fn take_turn(&mut self, history: &mut Recorder<G>) -> Result<(), Exit> {
        let mv = match G::PASS.filter(|_| history.must_pass()) {
            Some(pass) => pass,
            None => self.think(history)?,
        };
        history.play(mv).map(drop).map_err(|refusal| self.exit(Fault::Illegal(refusal.to_string())))
    }

    fn think(&mut self, history: &Recorder<G>) -> Result<G::Move, Exit> {
        let started = Instant::now();
        let choice = self.player.choose(history, &self.limits);
        let time = started.elapsed();
        self.used.add(TimeUsed { time, moves: 1 });
        let choice = choice.map_err(|fault| self.exit(fault))?;
        if let Some(clock) = &mut self.limits.clock {
            let detail = || format!("took {time:.1?} with {:.1?} left", clock.remaining);
            let late = || Exit::Loses(Ending::Forfeit { cause: Cause::Time, detail: detail() });
            *clock = clock.after(time).ok_or_else(late)?;
        }
        match choice {
            Choice::Move(mv, _) => Ok(mv),
            Choice::Resign => Err(Exit::Loses(Ending::Resignation)),
        }
    }

    fn exit(&self, fault: Fault) -> Exit {
        let cause = match fault {
            Fault::NeverStarted(_) => return Exit::Fails(self.entrant.failure(fault)),
            Fault::Crashed(_) => Cause::Crash,
            Fault::Hung(_) => Cause::Hang,
            Fault::Flooded(_) => Cause::Flood,
            Fault::Illegal(_) => Cause::IllegalMove,
        };
        Exit::Loses(Ending::Forfeit { cause, detail: fault.to_string() })
    }
}

/// A game between Black and White from the end of `opening`, unless one of `stops` cuts it off.
pub(crate) fn play_game<G: Game>(
    mut seats: [&mut Seat<G>; 2],
    opening: &Record<G>,
    seeds: [u64; 2],
    stops: [&Stop; 2],
) -> Result<Option<Played>, ArenaError> {
    let stopped = || stops.iter().any(|stop| stop.is_requested());
    let mut history = Recorder::after(opening);
    let mut play_on = || {
        for side in Side::BOTH {
            seats[side.index()].begin(seeds[side.index()]).map_err(|exit| (side, exit))?;
        }
        while goes_on(history.game()) && !stopped() {
            let side = history.game().side();
            seats[side.index()].take_turn(&mut history).map_err(|exit| (side, exit))?;
        }
        Ok(())
    };
    let (verdict, ending) = match (play_on(), Verdict::of(history.game())) {
        // Ctrl-C reaches outside engines too, and their end is then no fault of theirs.
        _ if stopped() => return Ok(None),
        (Err((_, Exit::Fails(error))), _) => return Err(error),
        (Err((loser, Exit::Loses(ending))), _) => (Some(Verdict::Win(!loser)), ending),
        (Ok(()), None) => (None, Ending::PlyLimit),
        (Ok(()), verdict) => (verdict, Ending::Rules),
    };
    let margin = match verdict {
        Some(Verdict::Margin(margin)) => Some(G::UNIT.of(margin)),
        _ => None,
    };
    let winner = verdict.and_then(Verdict::winner);
    for side in Side::BOTH {
        seats[side.index()].player.game_over(side, winner);
    }
    let moves = spell(history.turns()[opening.turns().len()..].iter().map(|turn| turn.played()));
    Ok(Some(Played { moves, winner, margin, ending }))
}

fn goes_on<G: Game>(game: &G) -> bool {
    game.outcome().is_none() && game.ply() < G::PLY_LIMIT
}
