use std::collections::{BTreeMap, BTreeSet, HashMap};

use kifuforge_game::{Game, Record};
use rayon::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Dataset;
use crate::fingerprint::fingerprint;
use crate::order::shuffled;

/// Which games are held out of training: the `[validation]` table of a recipe.
///
/// ```
/// use kifuforge_dataset::{Dataset, Split};
/// use kifuforge_game::conformance::random_game;
///
/// let games: Dataset<kifuforge_othello::Othello> = (0..100).map(random_game).collect();
/// let parts = Split::default().divide(&games, (0..100).collect(), 1)?;
/// assert_eq!((parts.training.len(), parts.validation.len()), (98, 2));
/// # Ok::<(), kifuforge_dataset::SplitError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
#[doc(alias("holdout", "train-test split"))]
pub struct Split {
    /// What stays together.
    pub by: SplitBy,
    /// The share of the games to hold out, below 1. With 0 all are trained on.
    #[serde(deserialize_with = "share_below_1")]
    pub share: f64,
    /// How many plies make an opening. By default, one phase of the game.
    pub opening_plies: Option<usize>,
}

fn share_below_1<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    match f64::deserialize(from)? {
        share @ 0.0..1.0 => Ok(share),
        share => Err(serde::de::Error::custom(SplitError::Share(share))),
    }
}

/// What a [`Split`] keeps on one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SplitBy {
    /// Each game. Games are drawn at random.
    #[default]
    Game,
    /// Each year. The latest years are held out, and games without a date are trained on.
    Year,
    /// All games whose openings lead to one position. Openings are drawn at random.
    Opening,
}

/// The indices of the games on each side of a [`Split`], in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parts {
    /// The games to train on.
    pub training: Vec<usize>,
    /// The games that are held out.
    pub validation: Vec<usize>,
    /// The held-out games without their repeats: those to measure on.
    pub distinct_validation: Vec<usize>,
    /// How many of all the games repeat an earlier one, move for move or after a transposition.
    pub repeated: usize,
}

impl Parts {
    /// `is_drawn` is given a game and its original: the first game that it repeats, or itself.
    fn new(games: &[usize], originals: &[usize], is_drawn: impl Fn(usize, usize) -> bool) -> Parts {
        let pairs = || games.iter().copied().zip(originals.iter().copied());
        let (mut held_out, trained): (Vec<_>, Vec<_>) =
            pairs().partition(|&(game, original)| is_drawn(game, original));
        let mut unseen = BTreeSet::from_iter(held_out.iter().map(|&(_, original)| original));
        trained.iter().for_each(|(_, original)| _ = unseen.remove(original));
        held_out.retain(|(_, original)| unseen.contains(original));
        Parts {
            training: trained.into_iter().map(|(game, _)| game).collect(),
            validation: held_out.into_iter().map(|(game, _)| game).collect(),
            distinct_validation: unseen.into_iter().collect(),
            repeated: pairs().filter(|(game, original)| game != original).count(),
        }
    }
}

/// Why games cannot be split as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// The share is out of range.
    #[error("the validation share is {0}, but must be at least 0 and below 1")]
    Share(f64),
    /// No game has a date.
    #[error("cannot split by year: no game has a date\n  hint: split by game or by opening")]
    NoDates,
    /// All dated games are of one year.
    #[error(
        "cannot split by year: all dated games are of {0}\n  hint: split by game or by opening"
    )]
    OneYear(u16),
    /// All games begin alike.
    #[error(
        "cannot split by opening: all games are alike after {0} plies\n  \
         hint: raise opening-plies, or split by game"
    )]
    OneOpening(usize),
}

impl Default for Split {
    fn default() -> Split {
        Split { by: SplitBy::Game, share: 0.02, opening_plies: None }
    }
}

impl Split {
    /// Divides the `games` of `dataset`, which are ascending indices, in the same way for the
    /// same seed.
    ///
    /// A held-out game that repeats a training game is in neither part.
    ///
    /// # Panics
    /// It may if one of them is not in `dataset`.
    pub fn divide<G: Game>(
        &self,
        dataset: &Dataset<G>,
        games: Vec<usize>,
        seed: u64,
    ) -> Result<Parts, SplitError> {
        if !(0.0..1.0).contains(&self.share) {
            return Err(SplitError::Share(self.share));
        }
        let originals = originals(dataset, &games);
        let drawn = self.hold_out(dataset, &games, seed)?;
        let parts = Parts::new(&games, &originals, |game, _| drawn.contains(&game));
        if 2 * parts.distinct_validation.len() >= drawn.len() {
            return Ok(parts);
        }
        // Most of the drawn games repeat others, so the draw is made among the distinct ones.
        let distinct = Vec::from_iter(BTreeSet::from_iter(originals.iter().copied()));
        let drawn = self.hold_out(dataset, &distinct, seed)?;
        Ok(Parts::new(&games, &originals, |_, original| drawn.contains(&original)))
    }

    fn hold_out<G: Game>(
        &self,
        dataset: &Dataset<G>,
        games: &[usize],
        seed: u64,
    ) -> Result<BTreeSet<usize>, SplitError> {
        if self.share == 0.0 || games.is_empty() {
            return Ok(BTreeSet::new());
        }
        let wanted = ((games.len() as f64 * self.share).round() as usize).max(1);
        let drawn = match self.by {
            SplitBy::Game => {
                Ok(shuffled(games.to_vec(), seed)[..wanted.min(games.len() - 1)].to_vec())
            }
            SplitBy::Year => latest_years(dataset, games, wanted),
            SplitBy::Opening => {
                let plies = self.opening_plies.unwrap_or(G::PLIES_PER_PHASE);
                let openings = group(dataset, games, |record| opening(record, plies));
                draw_groups(shuffled(openings.into_values().collect(), seed), wanted)
                    .ok_or(SplitError::OneOpening(plies))
            }
        };
        drawn.map(BTreeSet::from_iter)
    }
}

/// For each of `games`, the first of them that it repeats, or else itself.
///
/// Duplicates are the sign of a deterministic player, which also repeats itself after two openings
/// transpose. So where there are any, all games that end in one position count as one.
fn originals<G: Game>(dataset: &Dataset<G>, games: &[usize]) -> Vec<usize> {
    let mut prints = keys(dataset, games, fingerprint);
    prints.sort_unstable();
    if prints.array_windows().all(|[one, next]| one != next) {
        return games.to_vec();
    }
    let end = |record: &Record<G>| G::from_position(G::canonical(record.end().position()).0).key();
    let mut firsts = HashMap::new();
    let ends = keys(dataset, games, end).into_iter().zip(games);
    ends.map(|(end, &game)| *firsts.entry(end).or_insert(game)).collect()
}

fn latest_years<G: Game>(
    dataset: &Dataset<G>,
    games: &[usize],
    wanted: usize,
) -> Result<Vec<usize>, SplitError> {
    let mut years = group(dataset, games, |record| record.info.date.map(|date| date.year()));
    years.remove(&None);
    let first = years.pop_first().and_then(|(year, _)| year).ok_or(SplitError::NoDates)?;
    let mut held_out = Vec::new();
    while held_out.len() < wanted
        && let Some((_, games)) = years.pop_last()
    {
        held_out.extend(games);
    }
    if held_out.is_empty() { Err(SplitError::OneYear(first)) } else { Ok(held_out) }
}

/// Takes whole groups while they fit, or else the smallest one, but never all.
fn draw_groups(groups: Vec<Vec<usize>>, wanted: usize) -> Option<Vec<usize>> {
    let smallest = groups.iter().min_by_key(|group| group.len()).filter(|_| groups.len() > 1)?;
    let room = wanted.min(groups.iter().map(Vec::len).sum::<usize>() - 1).max(smallest.len());
    let mut drawn = Vec::new();
    for group in groups {
        if drawn.len() + group.len() <= room {
            drawn.extend(group);
        }
    }
    Some(drawn)
}

fn opening<G: Game>(record: &Record<G>, plies: usize) -> G::Position {
    let mut game = G::from_position(record.start());
    for mv in record.moves() {
        if game.ply() >= plies {
            break;
        }
        game.play(mv);
    }
    G::canonical(game.position()).0
}

fn group<G: Game, K: Ord + Send>(
    dataset: &Dataset<G>,
    games: &[usize],
    key: impl Fn(&Record<G>) -> K + Sync,
) -> BTreeMap<K, Vec<usize>> {
    let mut groups = BTreeMap::<K, Vec<usize>>::new();
    for (key, &game) in keys(dataset, games, key).into_iter().zip(games) {
        groups.entry(key).or_default().push(game);
    }
    groups
}

fn keys<G: Game, K: Send>(
    dataset: &Dataset<G>,
    games: &[usize],
    key: impl Fn(&Record<G>) -> K + Sync,
) -> Vec<K> {
    games.par_iter().map(|&game| key(&dataset.record(game))).collect()
}
