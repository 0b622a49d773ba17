use std::cmp::Reverse;
use std::collections::BTreeMap;

use kifuforge_game::{Game, Label, Record, Side, Verdict};
use kifuforge_store::FileError;
use serde::Serialize;

use crate::Dataset;

/// How many players and events a summary names.
const TOP: usize = 10;

/// What a dataset holds, in numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The name of the game.
    pub game: &'static str,
    /// How many games there are.
    pub games: usize,
    /// In how many positions a move was played, and the scored positions.
    pub positions: usize,
    /// How many of them are scored positions.
    pub scored_positions: usize,
    /// The positions, from the first phase to the last that has any.
    pub phases: Vec<Phase>,
    /// How the games ended.
    pub results: Results,
    /// The players with the most games.
    pub players: Vec<Count>,
    /// The events with the most games.
    pub events: Vec<Count>,
    /// The games of each year.
    pub years: BTreeMap<u16, usize>,
    /// The lowest and the highest rating.
    pub ratings: Option<(f32, f32)>,
    /// All sources, the largest first.
    pub sources: Vec<Count>,
}

/// The positions of one phase.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// The first and the last ply.
    pub plies: (usize, usize),
    /// In how many positions a move was played, and the scored positions.
    pub positions: usize,
    /// How many of them teach no move: it was dealt or random, or there is none.
    pub dealt: usize,
    /// How many of the positions have an exact label.
    pub exact: usize,
    /// How many have an estimate.
    pub estimated: usize,
}

/// Games by their result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// Won by Black.
    pub black: usize,
    /// Won by White.
    pub white: usize,
    /// Drawn.
    pub draw: usize,
    /// Without a result.
    pub unknown: usize,
    /// Of all these, the games whose record stops before the end: it has no result, or a margin
    /// that its moves do not reach. A resignation, a loss on time or an agreed draw ends a game.
    pub unfinished: usize,
}

/// A name and its games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The player, event or source.
    pub name: String,
    /// How many games it has.
    pub games: usize,
    /// How many scored positions it has, if it is a source of any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scored_positions: Option<u64>,
}

impl Summary {
    /// Counts the games of `dataset`.
    pub fn of<G: Game>(dataset: &Dataset<G>) -> Summary {
        let (games, positions) = (dataset.len(), dataset.positions);
        let mut summary = Summary { game: G::NAME, games, positions, ..Summary::default() };
        let [mut players, mut events, mut sources]: [Tally; 3] = Default::default();
        for record in dataset.records() {
            summary.count_positions(&record);
            summary.count_game(&record);
            players.add(record.info.black.name, 1);
            players.add(record.info.white.name, 1);
            events.add(record.info.event, 1);
        }
        for run in &dataset.runs {
            sources.add(Some(run.source.clone()), run.games.len());
        }
        let (players, events) = (players.top(TOP), events.top(TOP));
        Summary { players, events, sources: sources.top(usize::MAX), ..summary }
    }

    /// Counts the games of `dataset` and its scored positions.
    pub fn of_all<G: Game>(dataset: &Dataset<G>) -> Result<Summary, FileError> {
        let mut summary = Summary::of(dataset);
        summary.positions = dataset.positions();
        summary.scored_positions = dataset.scored.len() as usize;
        for batch in dataset.scored.batches() {
            for scored in batch? {
                let phase = summary.phase(scored.ply(), G::PLIES_PER_PHASE);
                phase.add(scored.taught.is_none(), scored.label);
            }
        }
        let mut sources = BTreeMap::<&str, u64>::new();
        for run in &dataset.scored.runs {
            *sources.entry(&run.source).or_default() += run.indices.end - run.indices.start;
        }
        for source in &mut summary.sources {
            source.scored_positions = sources.remove(&*source.name);
        }
        summary.sources.extend(sources.into_iter().map(|(name, positions)| Count {
            name: name.to_owned(),
            games: 0,
            scored_positions: Some(positions),
        }));
        summary.sources.sort_by_key(|source| Reverse((source.games, source.scored_positions)));
        Ok(summary)
    }

    fn count_positions<G: Game>(&mut self, record: &Record<G>) {
        record.replay(|game, turn| {
            if Some(turn.played()) != G::PASS {
                self.phase(game.ply(), G::PLIES_PER_PHASE).add(turn.dealt, turn.label);
            }
        });
    }

    fn phase(&mut self, ply: usize, length: usize) -> &mut Phase {
        for first in (self.phases.len()..=ply / length).map(|phase| phase * length) {
            self.phases.push(Phase { plies: (first, first + length - 1), ..Phase::default() });
        }
        &mut self.phases[ply / length]
    }

    fn count_game<G: Game>(&mut self, record: &Record<G>) {
        *match record.verdict().map(Verdict::winner) {
            Some(Some(Side::Black)) => &mut self.results.black,
            Some(Some(Side::White)) => &mut self.results.white,
            Some(None) => &mut self.results.draw,
            None => &mut self.results.unknown,
        } += 1;
        let was_ended = matches!(record.verdict(), Some(Verdict::Win(_) | Verdict::DRAW));
        self.results.unfinished += usize::from(!record.is_finished() && !was_ended);
        if let Some(date) = record.info.date {
            *self.years.entry(date.year()).or_default() += 1;
        }
        for rating in Side::BOTH.into_iter().filter_map(|side| record.info.player(side).rating) {
            let (low, high) = self.ratings.unwrap_or((rating, rating));
            self.ratings = Some((low.min(rating), high.max(rating)));
        }
    }
}

impl Phase {
    fn add(&mut self, is_untaught: bool, label: Option<Label>) {
        self.positions += 1;
        self.dealt += usize::from(is_untaught);
        self.exact += usize::from(matches!(label, Some(Label::Exact(_))));
        self.estimated += usize::from(matches!(label, Some(Label::Estimate(_))));
    }
}

#[derive(Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, name: Option<String>, games: usize) {
        if let Some(name) = name {
            *self.0.entry(name).or_default() += games;
        }
    }

    fn top(self, count: usize) -> Vec<Count> {
        let mut all: Vec<_> = self
            .0
            .into_iter()
            .map(|(name, games)| Count { name, games, scored_positions: None })
            .collect();
        all.sort_by_key(|count| Reverse(count.games));
        all.truncate(count);
        all
    }
}
