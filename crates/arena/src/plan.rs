use kifuforge_store::Digest;
use serde::{Deserialize, Serialize};

use crate::{Adjudication, ArenaError, Profile, Shard, Sprt};

/// No match is longer, so that counts and schedules stay small.
const MOST_GAMES: u64 = 100_000_000;

/// The settings that determine the games of a match. They head its log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("schedule", "pairings"))]
pub struct Plan {
    /// The game's name.
    pub game: String,
    /// What margins are counted in.
    pub unit: String,
    /// Who plays.
    pub players: Vec<Profile>,
    /// The number of distinct openings.
    pub openings: u64,
    /// Their hash.
    pub openings_digest: Digest,
    /// The games asked for between each two players. An odd number is rounded up.
    pub games: u64,
    /// The seed of the openings' order and of the players.
    pub seed: u64,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// The part of the match that is played.
    pub shard: Shard,
    /// When a game ends by the players' scores.
    #[serde(default, skip_serializing_if = "Adjudication::is_off")]
    pub adjudication: Adjudication,
}

/// A pair of games to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScheduledPair {
    pub(crate) index: u64,
    pub(crate) players: [usize; 2],
    pub(crate) opening: usize,
}

impl Plan {
    /// Whether some players get fewer games than were asked for, as the openings run out and
    /// neither uses chance.
    pub fn stops_short(&self) -> bool {
        self.pairings().any(|players| self.rounds(players) < self.games.div_ceil(2))
    }

    /// The games of this shard, if no test ends it early.
    pub fn scheduled_games(&self) -> u64 {
        2 * self.schedule().count() as u64
    }

    pub(crate) fn check(&self) -> Result<(), ArenaError> {
        let tested = self.sprt.is_some();
        let followers = || self.players.iter().filter(|player| player.equal_time);
        Err(ArenaError::settings(if self.players.len() < 2 {
            "a match needs two players or more"
        } else if !(1..=MOST_GAMES).contains(&self.games) {
            "a match has from 1 to 100,000,000 games"
        } else if self.openings == 0 {
            "there is no opening to play from\n  hint: an opening is a game that is not over yet"
        } else if tested && self.players.len() > 2 {
            "an SPRT compares two players, not more"
        } else if tested && self.shard != Shard::WHOLE {
            "an SPRT needs its pairs in order, so it cannot be split into shards"
        } else if followers()
            .any(|player| player.limits.time.is_none() || player.limits.clock.is_some())
        {
            "a player with equal time needs a time for each move, and no clock"
        } else if followers().count() > 1 {
            "only one player can follow the time of the others"
        } else if let Some(fault) = self.adjudication.fault() {
            fault
        } else {
            return Ok(());
        }))
    }

    /// Every pairing of the round robin.
    pub(crate) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let players = self.players.len();
        (0..players).flat_map(move |first| (first + 1..players).map(move |second| [first, second]))
    }

    /// The pairs of this shard, in order: round by round, a pair for each two players.
    pub(crate) fn schedule(&self) -> impl Iterator<Item = ScheduledPair> {
        let rounds = self.pairings().map(|players| self.rounds(players)).max().unwrap_or(0);
        (0..rounds * self.pairing_count()).filter_map(|index| self.pair(index))
    }

    /// Pair number `index`, if it is on the schedule.
    pub(crate) fn pair(&self, index: u64) -> Option<ScheduledPair> {
        let pairings = self.pairing_count();
        let (round, pairing) = (index / pairings, index % pairings);
        let players = self.pairings().nth(pairing as usize)?;
        (self.shard.has(index) && round < self.rounds(players)).then(|| {
            // Each pairing begins elsewhere, since ratings take their results as independent.
            let opening = (pairing * (self.openings / pairings) + round) % self.openings;
            ScheduledPair { index, players, opening: opening as usize }
        })
    }

    pub(crate) fn pairing_count(&self) -> u64 {
        (self.players.len() * (self.players.len() - 1) / 2) as u64
    }

    fn rounds(&self, players: [usize; 2]) -> u64 {
        let would_repeat = players.iter().all(|&player| self.players[player].deterministic);
        self.games.div_ceil(2).min(if would_repeat { self.openings } else { u64::MAX })
    }

    /// The first setting in which this plan differs from `wanted`. Names do not count.
    pub(crate) fn difference(&self, wanted: &Plan) -> Option<String> {
        // Some limits are left out unless they are set.
        let both = [self.settings(), wanted.settings()];
        both.iter().flatten().find_map(|(what, _)| {
            let [found, wanted] = both.each_ref().map(|settings| {
                let value = settings.iter().find(|(name, _)| name == what);
                value.map(|(_, value)| value.clone()).unwrap_or_default()
            });
            (found != wanted).then(|| format!("it has {what} {found}, not {wanted}"))
        })
    }

    fn settings(&self) -> Vec<(String, serde_json::Value)> {
        use serde_json::json;
        let mut settings = vec![
            ("the game".into(), json!(self.game)),
            ("a player count of".into(), json!(self.players.len())),
            ("a game count of".into(), json!(self.games)),
            ("the seed".into(), json!(self.seed)),
            ("the SPRT".into(), json!(self.sprt)),
            ("the shard".into(), json!(self.shard)),
            ("the adjudication".into(), json!(self.adjudication.to_string())),
            ("openings with the hash".into(), json!(self.openings_digest)),
        ];
        for (number, player) in (1..).zip(&self.players) {
            settings.push((format!("as player {number}"), json!(player.identity)));
            settings
                .push((format!("for player {number} deterministic"), json!(player.deterministic)));
            settings.push((format!("for player {number} equal time"), json!(player.equal_time)));
            let limits = json!(player.limits);
            let limits = limits.as_object().into_iter().flatten();
            settings
                .extend(limits.map(|(key, to)| (format!("for player {number} {key}"), to.clone())));
        }
        settings
    }
}
