use std::collections::BTreeMap;

use kifuforge_game::{Game, Record, Side};
use kifuforge_store::FormatError;

use super::pair::{Pair, Played};
use super::tally::Tally;
use crate::{Pentanomial, Plan, SprtState};

/// The plan of a match and its finished pairs of games.
#[derive(Clone, Debug)]
pub struct MatchLog {
    pub(super) plan: Plan,
    pub(super) pairs: BTreeMap<u64, Pair>,
    /// The points of `pairs`, updated as they come so that progress is cheap to show.
    points: BTreeMap<[usize; 2], Tally>,
    /// The pairs before the first gap. A test sees no others: those that finish early are the
    /// short games, which are a biased sample.
    tested: Tally,
    sprt: Option<SprtState>,
}

impl MatchLog {
    pub(crate) fn new(plan: Plan) -> MatchLog {
        let tested = Tally::default();
        let sprt = plan.sprt.map(|test| test.judge(tested.pairs));
        MatchLog { plan, pairs: BTreeMap::new(), points: BTreeMap::new(), tested, sprt }
    }

    /// The players and the settings.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The number of finished games.
    pub fn games(&self) -> u64 {
        2 * self.pairs.len() as u64
    }

    /// The pairs between two players so far, by the points of the one listed earlier in the plan.
    pub fn pentanomial(&self, between: [usize; 2]) -> Pentanomial {
        self.points.get(&between).map(|tally| tally.pairs).unwrap_or_default()
    }

    /// The same after each of their pairs, in scheduled order.
    pub fn course(&self, between: [usize; 2]) -> Vec<Pentanomial> {
        let mut tally = Tally::default();
        let add = |pair| {
            tally.add(pair);
            tally.pairs
        };
        self.pairs().filter(|pair| pair.players == between).map(add).collect()
    }

    /// Where the test stands, if the match has one.
    pub fn sprt(&self) -> Option<SprtState> {
        self.sprt
    }

    /// Whether nothing is left to play.
    pub fn is_complete(&self) -> bool {
        self.is_decided() || self.plan.schedule().all(|scheduled| self.has(scheduled.index))
    }

    /// A warning if games were repeated, as happens when a player is wrongly said to use chance.
    pub fn repetition_warning(&self) -> Option<String> {
        let distinct: u64 = self.points.values().map(|tally| tally.pairs.distinct_games()).sum();
        (distinct < self.games()).then(|| {
            format!(
                "only {distinct} of the {} games are distinct, so intervals and tests count \
                 {distinct} games\n  hint: more openings give more distinct games",
                self.games()
            )
        })
    }

    /// The games in scheduled order, with their players named and their openings marked as dealt.
    pub fn records<G: Game>(&self) -> Result<Vec<Record<G>>, FormatError> {
        if self.plan.game != G::NAME {
            return Err(FormatError::OtherGame {
                found: self.plan.game.clone(),
                expected: G::NAME,
            });
        }
        let record = |pair: &Pair, side: Side, game: &Played| {
            let invalid = |cause| FormatError::content(format!("pair {}: {cause}", pair.index));
            let mut record = pair.record(game).map_err(invalid)?;
            for (side, player) in [side, !side].into_iter().zip(pair.players) {
                record.info.player_mut(side).name = Some(self.plan.players[player].name.clone());
            }
            Ok(record)
        };
        let games = self.pairs().flat_map(|pair| pair.sides().map(move |game| (pair, game)));
        games.map(|(pair, (side, game))| record(pair, side, game)).collect()
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.values()
    }

    pub(crate) fn has(&self, index: u64) -> bool {
        self.pairs.contains_key(&index)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|state| state.decision.is_some())
    }

    /// Adds `pair`. Once a test is decided, the pairs that it did not see are dropped.
    pub(crate) fn insert(&mut self, pair: Pair) {
        self.points.entry(pair.players).or_default().add(&pair);
        self.pairs.insert(pair.index, pair);
        while let Some(SprtState { test, decision: None, .. }) = self.sprt
            && let Some(next) = self.pairs.get(&self.tested.pairs.total())
        {
            self.tested.add(next);
            self.sprt = Some(test.judge(self.tested.pairs));
        }
        if self.is_decided() {
            self.pairs.split_off(&self.tested.pairs.total());
            self.points.insert([0, 1], self.tested.clone());
        }
    }
}
