//! A round robin takes in new players, and keeps the games of the others.

use super::match_log::MatchLog;
use super::pair::Pair;
use crate::{Plan, Shard};

impl MatchLog {
    /// This log's pairs under the plan `wanted`, if that differs only by more players.
    pub(super) fn grown_to(&self, wanted: &Plan) -> Option<MatchLog> {
        let old = &self.plan;
        if old.players.len() >= wanted.players.len() || old.shard != Shard::WHOLE {
            return None;
        }
        // The new place of each old player. One that took part twice needs two.
        let mut places: Vec<usize> = Vec::new();
        for player in &old.players {
            let alone = Plan { players: vec![player.clone()], ..old.clone() };
            let is_same = |&place: &usize| {
                let other = Plan { players: vec![wanted.players[place].clone()], ..wanted.clone() };
                !places.contains(&place) && alone.difference(&other).is_none()
            };
            places.push((0..wanted.players.len()).find(is_same)?);
        }

        let mut grown = MatchLog::new(wanted.clone());
        for pair in self.pairs() {
            let mut pair = Pair { players: pair.players.map(|it| places[it]), ..pair.clone() };
            if !pair.players.is_sorted() {
                pair.players.reverse();
                pair.games.reverse();
            }
            let pairing = wanted.pairings().position(|players| players == pair.players)?;
            pair.index = pair.index / old.pairing_count() * wanted.pairing_count() + pairing as u64;
            grown.insert(pair);
        }
        Some(grown)
    }
}
