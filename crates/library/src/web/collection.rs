//! Games to list, to search and to count moves in.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use kifuforge_game::{Date, Record, Side, Verdict};
use serde_json::{Value, json};

use super::census::Census;
use super::request::Search;
use super::sheet::Facts;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::Kit;
use crate::inputs::{Inputs, TypedDataset};
use crate::pages::OpeningNames;
use crate::text::count;

const MOST_GAMES: usize = 2_000_000;

/// The games of one answer, and the players that it offers to study.
const PAGE: usize = 50;
const PLAYERS: usize = 6;

pub(super) struct Collection<K: Kit> {
    pub(super) name: String,
    /// In the order of the inputs, so that `review --number` finds the same one.
    games: TypedDataset<K>,
    index: Index,
    /// It is taken when it is first wanted, so that the list opens sooner.
    census: OnceLock<Census>,
}

/// What searches look at.
#[derive(Default)]
struct Index {
    entries: Vec<Entry>,
    /// The numbers of the games, the newest first.
    order: Vec<u32>,
    /// The number of each player.
    players: HashMap<String, u32>,
}

struct Entry {
    /// The names, the event, the date and the opening, in lower case.
    text: String,
    players: [Option<u32>; 2],
    date: Option<Date>,
    verdict: Option<Verdict>,
}

impl<K: Kit> Collection<K> {
    pub(super) fn read(
        inputs: &Inputs,
        openings: &OpeningNames<K>,
        context: &Context,
    ) -> Result<Self> {
        let (mut games, mut index) = (TypedDataset::new(), Index::default());
        inputs.each::<K>(context, &mut |record, _| {
            if games.len() == MOST_GAMES {
                return Err(Error::new(format!(
                    "the page takes at most {} games",
                    count(MOST_GAMES)
                )));
            }
            games.push(&record);
            let opening = openings.find(record.start(), record.moves());
            index.add(record.verdict(), record.info, opening);
            Ok(())
        })?;
        index.order.extend(0..games.len() as u32);
        index.order.sort_by_key(|&number| Reverse(index.entries[number as usize].date));
        Ok(Collection { name: inputs.name(), games, index, census: OnceLock::new() })
    }

    pub(super) fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn record(&self, number: usize) -> Result<Record<K>> {
        let missing =
            || Error::new(format!("{} has no game {}", self.name, number.saturating_add(1)));
        (number < self.len()).then(|| self.games.record(number)).ok_or_else(missing)
    }

    /// How many games `search` finds, some of them, and who played most of them.
    pub(super) fn list(
        &self,
        search: &Search,
        skip: usize,
        openings: &OpeningNames<K>,
    ) -> Result<Value> {
        let found = self.find(search)?;
        let row = |&number: &u32| {
            let record = self.games.record(number as usize);
            json!({ "number": number, "facts": Facts::of(&record), "opening": openings.describe(&record) })
        };
        let games = Vec::from_iter(found.iter().skip(skip).take(PAGE).map(row));
        Ok(
            json!({ "found": found.len(), "games": games, "players": self.index.busiest(&found, &search.words) }),
        )
    }

    /// The games that `search` finds and that the player of this `name` has played, in order.
    pub(super) fn of_player(&self, search: &Search, name: &str) -> Result<TypedDataset<K>> {
        let player = self.index.players.get(name).copied();
        let mut found = self.find(search)?;
        found.retain(|&it| {
            player.is_some() && self.index.entries[it as usize].players.contains(&player)
        });
        found.sort_unstable();
        Ok(found.into_iter().map(|number| self.games.record(number as usize)).collect())
    }

    /// The games that made the move `mv` in `game`, and those of them that its player won, drew and lost.
    pub(super) fn results(&self, game: &K, mv: K::Move) -> [usize; 4] {
        let games = self.census().games(game, mv);
        let verdicts =
            || games.iter().filter_map(|&number| self.index.entries[number as usize].verdict);
        let won_by = |side: Option<Side>| verdicts().filter(|it| it.winner() == side).count();
        [games.len(), won_by(Some(game.side())), won_by(None), won_by(Some(!game.side()))]
    }

    fn census(&self) -> &Census {
        self.census.get_or_init(|| Census::of(&self.games))
    }

    /// The newest first.
    fn find(&self, search: &Search) -> Result<Vec<u32>> {
        let mut found = self.index.find(&search.words);
        if let Some(line) = &search.through {
            let (history, mut is_through) = (line.end::<K>()?, vec![false; self.len()]);
            for mv in history.game().moves() {
                let games = self.census().games(history.game(), mv);
                games.into_iter().for_each(|number| is_through[number as usize] = true);
            }
            found.retain(|&number| is_through[number as usize]);
        }
        Ok(found)
    }
}

impl Index {
    fn add(&mut self, verdict: Option<Verdict>, info: kifuforge_game::Info, opening: Option<&str>) {
        let (names, date) =
            ([info.black.name, info.white.name], info.date.map(|it| it.to_string()));
        let known = [
            names[0].as_deref(),
            names[1].as_deref(),
            info.event.as_deref(),
            date.as_deref(),
            opening,
        ];
        let text = known.map(Option::unwrap_or_default).join(" ").to_lowercase();
        let players = names.map(|name| {
            let next = self.players.len() as u32;
            Some(*self.players.entry(name?).or_insert(next))
        });
        self.entries.push(Entry { text, players, date: info.date, verdict });
    }

    fn find(&self, words: &str) -> Vec<u32> {
        let words = words.to_lowercase();
        let words = Vec::from_iter(words.split_whitespace());
        let has_words = |entry: &Entry| words.iter().all(|word| entry.text.contains(word));
        self.order
            .iter()
            .copied()
            .filter(|&number| has_words(&self.entries[number as usize]))
            .collect()
    }

    /// The players with most of the `found` games, and their games. Any whom the `words` name come first.
    fn busiest(&self, found: &[u32], words: &str) -> Vec<(&str, usize)> {
        let mut games = vec![0; self.players.len()];
        for &number in found {
            let [black, white] = self.entries[number as usize].players;
            let players = black.into_iter().chain(white.filter(|_| white != black));
            players.for_each(|player| games[player as usize] += 1);
        }
        let words = words.to_lowercase();
        let rank = |(name, &player): (&String, &u32)| {
            let is_other = !words.split_whitespace().any(|word| name.to_lowercase().contains(word));
            (is_other, Reverse(games[player as usize]), player)
        };
        let playing = self.players.iter().filter(|&(_, &player)| games[player as usize] > 0);
        let ranked = BTreeMap::from_iter(playing.map(|it| (rank(it), &**it.0)));
        ranked
            .into_iter()
            .take(PLAYERS)
            .map(|((_, Reverse(games), _), name)| (name, games))
            .collect()
    }
}
