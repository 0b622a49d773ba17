//! Plays games between two players, by the rules and by the clock.

use std::time::{Duration, Instant};

use kifuforge_game::{Game, Record, Recorder, Score, Side, Stop, Verdict};
use kifuforge_search::Limits;

use crate::adjudication::Adjudicator;
use crate::log::{Ending, Played};
use crate::openings::spell;
use crate::{Adjudication, ArenaError, Cause, Choice, Entrant, Fault, Player};

/// How long a player has thought. It differs from run to run, so the log does not hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeUsed {
    /// The time.
    pub time: Duration,
    /// The moves chosen in it.
    pub moves: u64,
    /// The positions searched in it, as far as the player tells.
    pub nodes: u64,
}

impl TimeUsed {
    pub(crate) fn add(&mut self, more: TimeUsed) {
        self.time += more.time;
        self.moves += more.moves;
        self.nodes = self.nodes.saturating_add(more.nodes);
    }

    /// The time for a next move that brings this mean to that of `other`. Catching up is spread
    /// over several moves, so that none is far from the mean.
    fn to_equal(self, other: TimeUsed) -> Option<Duration> {
        let mean = other.time.checked_div(other.moves.try_into().ok()?)?;
        let owed = mean.mul_f64((self.moves + 1) as f64).saturating_sub(self.time);
        Some(owed.clamp(mean / 2, 2 * mean))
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

    /// Plays a move against an opponent that has used the time `rival`.
    fn take_turn(
        &mut self,
        history: &mut Recorder<G>,
        rival: TimeUsed,
        adjudicator: &mut Adjudicator,
    ) -> Result<(), Exit> {
        let mv = match G::PASS.filter(|_| history.must_pass()) {
            Some(pass) => pass,
            None => {
                let (mv, score) = self.think(history, rival)?;
                adjudicator.hear::<G>(history.game().side(), score);
                mv
            }
        };
        history.play(mv).map(drop).map_err(|refusal| self.exit(Fault::Illegal(refusal.to_string())))
    }

    fn think(
        &mut self,
        history: &Recorder<G>,
        rival: TimeUsed,
    ) -> Result<(G::Move, Option<Score>), Exit> {
        let profile = self.entrant.profile();
        if profile.equal_time {
            self.limits.time = self.used.to_equal(rival).or(profile.limits.time);
        }
        let started = Instant::now();
        let choice = self.player.choose(history, &self.limits);
        let time = started.elapsed();
        self.used.add(TimeUsed { time, moves: 1, nodes: self.player.nodes().unwrap_or(0) });
        let choice = choice.map_err(|fault| self.exit(fault))?;
        if let Some(clock) = &mut self.limits.clock {
            let detail = || format!("took {time:.1?} with {:.1?} left", clock.remaining);
            let late = || Exit::Loses(Ending::Forfeit { cause: Cause::Time, detail: detail() });
            *clock = clock.after(time).ok_or_else(late)?;
        }
        match choice {
            Choice::Move(mv, score) => Ok((mv, score)),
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
    adjudication: Adjudication,
    stops: [&Stop; 2],
) -> Result<Option<Played>, ArenaError> {
    let stopped = || stops.iter().any(|stop| stop.is_requested());
    let mut history = Recorder::after(opening);
    let mut play_on = || {
        for side in Side::BOTH {
            seats[side.index()].begin(seeds[side.index()]).map_err(|exit| (side, exit))?;
        }
        let mut adjudicator = Adjudicator::new(adjudication);
        while goes_on(history.game()) && !stopped() {
            if let Some(verdict) = adjudicator.verdict(history.game()) {
                return Ok(Some(verdict));
            }
            let side = history.game().side();
            let rival = seats[(!side).index()].used;
            let turn = seats[side.index()].take_turn(&mut history, rival, &mut adjudicator);
            turn.map_err(|exit| (side, exit))?;
        }
        Ok(None)
    };
    let (verdict, ending) = match (play_on(), Verdict::of(history.game())) {
        // Ctrl-C reaches outside engines too, and their end is then no fault of theirs.
        _ if stopped() => return Ok(None),
        (Err((_, Exit::Fails(error))), _) => return Err(error),
        (Err((loser, Exit::Loses(ending))), _) => (Some(Verdict::Win(!loser)), ending),
        (Ok(Some(verdict)), _) => (Some(verdict), Ending::Adjudication),
        (Ok(None), None) => (None, Ending::PlyLimit),
        (Ok(None), verdict) => (verdict, Ending::Rules),
    };
    let margin = match verdict {
        Some(Verdict::Margin(margin)) if ending == Ending::Rules => Some(G::UNIT.of(margin)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_that_follows_another_ends_with_its_time_although_it_is_always_late() {
        let (mut own, mut other) = (TimeUsed::default(), TimeUsed::default());
        let one = |millis| TimeUsed { time: Duration::from_millis(millis), moves: 1, nodes: 0 };
        assert_eq!(own.to_equal(other), None);
        for turn in 0..100 {
            other.add(one(100 + turn * 37 % 200));
            own.add(one(own.to_equal(other).unwrap().as_millis() as u64 + 10));
        }
        assert!(own.time.abs_diff(other.time) <= Duration::from_millis(10), "{own:?} {other:?}");
    }
}
