use std::collections::{BTreeMap, HashSet};
use std::fmt;

use kifuforge_game::{Game, Record, Score, ScoredPosition, Side, Verdict};
use kifuforge_store::FileError;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Dataset, Span};

/// Whose moves are learned from: the `[teachers]` table of a recipe. By default, everyone's.
///
/// All conditions must hold, and a game that does not say what a condition asks for fails it.
/// A name matches wherever its words occur in a row, in any letter case.
///
/// ```
/// let teachers: kifuforge_dataset::Teachers = toml::from_str(r#"
///     years = "2000-"
///     winner-only = true
///     weights = { "club.pgn" = 2.0 }
/// "#)?;
/// assert!(teachers.winner_only);
/// # Ok::<(), toml::de::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Teachers {
    /// Only the moves of these players, if any are named.
    pub players: Vec<String>,
    /// No moves of these players.
    pub exclude_players: Vec<String>,
    /// Only games of these events, if any are named.
    pub events: Vec<String>,
    /// No games of these events.
    pub exclude_events: Vec<String>,
    /// Only games of these years.
    pub years: Option<Span>,
    /// Only the moves of players rated at least this.
    pub min_rating: Option<f32>,
    /// Only positions whose ply is in this range.
    pub plies: Option<Span>,
    /// Only the winner's moves, and so none of a draw.
    pub winner_only: bool,
    /// How much the games of a source count. Those of other sources count 1.
    pub weights: BTreeMap<String, f32>,
}

/// Why a choice of teachers does not fit a dataset.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TeachersError {
    /// A weight is negative or not finite.
    #[error("the weight of {0:?} must be a number from 0 up")]
    Weight(String),
    /// A weight is for a source that the dataset does not have.
    #[error(
        "a weight is given for {name:?}, which is no source\n  hint: the sources are {known:?}"
    )]
    #[non_exhaustive]
    UnknownSource {
        /// The name that was given.
        name: String,
        /// The sources of the dataset.
        known: Vec<String>,
    },
    /// No game meets the conditions.
    #[error(
        "the choice of teachers leaves none of the {0} games\n  \
         hint: `kifuforge inspect` shows their players, events, years and ratings"
    )]
    NoGames(usize),
    /// No game and no scored position meets the conditions.
    #[error(
        "the choice of teachers leaves no game and no scored position\n  \
         hint: a scored position has no player, event, year or rating"
    )]
    NoPositions,
    /// The scored positions could not be read or written.
    #[error("{0}")]
    File(String),
}

/// A name in [`Teachers`] that matches no player or no event, and may be misspelt. It is shown as
/// a warning's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnmatchedName {
    /// "player" or "event".
    kind: &'static str,
    name: String,
}

impl fmt::Display for UnmatchedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no {} in these games matches {:?}", self.kind, self.name)
    }
}

impl Teachers {
    /// Whether `words` choose the player or the event of this `name`: whole words, in any case.
    pub fn names(words: &str, name: &str) -> bool {
        has_words(name, words)
    }

    /// The names, chosen or excluded, that match nothing in `dataset`.
    pub fn unmatched<G: Game>(&self, dataset: &Dataset<G>) -> Vec<UnmatchedName> {
        let given_players = [&self.players[..], &self.exclude_players].concat();
        let given_events = [&self.events[..], &self.exclude_events].concat();
        if given_players.is_empty() && given_events.is_empty() {
            return Vec::new();
        }
        let (mut players, mut events) = (HashSet::new(), HashSet::new());
        for Record { info, .. } in dataset.records() {
            players.extend([info.black.name, info.white.name].into_iter().flatten());
            events.extend(info.event);
        }
        let unmatched = |kind, given: Vec<String>, known: HashSet<String>| {
            let is_unknown = move |words: &String| !known.iter().any(|name| has_words(name, words));
            given.into_iter().filter(is_unknown).map(move |name| UnmatchedName { kind, name })
        };
        unmatched("player", given_players, players)
            .chain(unmatched("event", given_events, events))
            .collect()
    }

    /// How much a game from `source` counts. 0 means that it is left out.
    fn weight<G: Game>(&self, record: &Record<G>, source: &str) -> f32 {
        let info = &record.info;
        let year = info.date.map(|date| usize::from(date.year()));
        let chosen = self.years.is_none_or(|years| year.is_some_and(|year| years.contains(year)))
            && is_chosen(info.event.as_deref(), &self.events, &self.exclude_events)
            && Side::BOTH.into_iter().any(|side| self.is_teacher(record, side));
        if chosen { self.source_weight(source) } else { 0.0 }
    }

    /// How much each game of `dataset` counts, if the choice makes sense for it. 0 leaves one out.
    pub fn weigh<G: Game>(&self, dataset: &Dataset<G>) -> Result<Vec<f32>, TeachersError> {
        self.check_weights(&dataset.sources())?;
        let by_source_alone = Teachers { weights: self.weights.clone(), ..Teachers::default() };
        let needs_records = *self != by_source_alone;
        let weight = |index| match dataset.source(index) {
            source if needs_records => self.weight(&dataset.record(index), source),
            source => self.source_weight(source),
        };
        let weights: Vec<f32> = (0..dataset.len()).into_par_iter().map(weight).collect();
        if dataset.scored.is_empty() && weights.iter().all(|&weight| weight == 0.0) {
            return Err(TeachersError::NoGames(dataset.len()));
        }
        Ok(weights)
    }

    /// The games of `dataset` that are not left out, with each move that is not taught marked as
    /// dealt. Weights cannot be stored, so all but 0 are alike here.
    pub fn select<G: Game>(&self, dataset: Dataset<G>) -> Result<Dataset<G>, TeachersError> {
        if *self == Teachers::default() {
            return Ok(dataset);
        }
        let mut selected = Dataset::new();
        for (index, _) in (0..).zip(self.weigh(&dataset)?).filter(|&(_, weight)| weight > 0.0) {
            selected.set_source(dataset.source(index));
            selected.push(&self.mark_untaught(dataset.record(index)));
        }
        selected.scored = dataset.scored.emptied();
        let copied = self.copy_scored(&dataset, &mut selected);
        copied.map_err(|error| TeachersError::File(error.to_string()))?;
        if selected.entries() == 0 { Err(TeachersError::NoPositions) } else { Ok(selected) }
    }

    /// Whether a scored position can meet the conditions. It has no player, event, year or rating.
    pub fn admits_scored(&self) -> bool {
        self.players.is_empty()
            && self.events.is_empty()
            && self.years.is_none()
            && self.min_rating.is_none()
    }

    /// Whether [`Teachers::choose`] gives every position as it is.
    pub(crate) fn chooses_all_scored(&self) -> bool {
        self.admits_scored() && !self.winner_only && self.plies.is_none()
    }

    /// `scored` without its move if that is not taught, or nothing if it is left out.
    #[inline]
    pub(crate) fn choose<G: Game>(
        &self,
        mut scored: ScoredPosition<G>,
    ) -> Option<ScoredPosition<G>> {
        // As in games, the loser's positions keep their scores: the winner's alone would be biased.
        if self.winner_only && scored.result.filter(|&result| result != Score::ZERO)? < Score::ZERO
        {
            scored.taught = None;
        }
        let is_in_span = self.plies.is_none_or(|plies| plies.contains(scored.ply()));
        (is_in_span && self.admits_scored()).then_some(scored)
    }

    fn copy_scored<G: Game>(
        &self,
        from: &Dataset<G>,
        to: &mut Dataset<G>,
    ) -> Result<(), FileError> {
        let mut indices = 0..;
        for batch in from.scored.batches() {
            for (scored, index) in batch?.into_iter().zip(&mut indices) {
                let source = from.scored.source(index);
                if let Some(scored) =
                    self.choose(scored).filter(|_| self.source_weight(source) > 0.0)
                {
                    to.scored.push(&scored, source)?;
                }
            }
        }
        Ok(())
    }

    /// Whether, in a game that is not left out, the turn of `side` at [`Game::ply`] is taught.
    pub fn teaches<G: Game>(&self, record: &Record<G>, ply: usize, side: Side) -> bool {
        self.plies.is_none_or(|plies| plies.contains(ply)) && self.is_teacher(record, side)
    }

    /// `record` with each move that is not taught marked as dealt.
    pub fn mark_untaught<G: Game>(&self, mut record: Record<G>) -> Record<G> {
        let mut taught = Vec::new();
        record.replay(|game, _| taught.push(self.teaches(&record, game.ply(), game.side())));
        for (turn, _) in record.turns_mut().zip(taught).filter(|&(_, taught)| !taught) {
            (turn.dealt, turn.advice) = (true, None);
        }
        record
    }

    fn is_teacher<G: Game>(&self, record: &Record<G>, side: Side) -> bool {
        let player = record.info.player(side);
        (!self.winner_only || record.verdict().and_then(Verdict::winner) == Some(side))
            && self.min_rating.is_none_or(|least| player.rating.is_some_and(|own| own >= least))
            && is_chosen(player.name.as_deref(), &self.players, &self.exclude_players)
    }

    pub(crate) fn source_weight(&self, source: &str) -> f32 {
        self.weights.get(source).copied().unwrap_or(1.0)
    }

    fn check_weights(&self, sources: &[&str]) -> Result<(), TeachersError> {
        for (name, weight) in &self.weights {
            if !(0.0..=f32::MAX).contains(weight) {
                return Err(TeachersError::Weight(name.clone()));
            }
            if !sources.contains(&name.as_str()) {
                let known = sources.iter().map(|&source| source.to_owned()).collect();
                return Err(TeachersError::UnknownSource { name: name.clone(), known });
            }
        }
        Ok(())
    }
}

fn is_chosen(name: Option<&str>, wanted: &[String], unwanted: &[String]) -> bool {
    let is_among =
        |list: &[String]| name.is_some_and(|name| list.iter().any(|words| has_words(name, words)));
    (wanted.is_empty() || is_among(wanted)) && !is_among(unwanted)
}

/// Only Latin letters and digits run together into words: Japanese names have no spaces.
fn has_words(name: &str, words: &str) -> bool {
    let (name, words) = (name.to_lowercase(), words.trim().to_lowercase());
    let in_word = |letter: char| letter.is_alphanumeric() && letter < '\u{250}';
    let splits_a_word =
        |at: usize| name[..at].ends_with(in_word) && name[at..].starts_with(in_word);
    let is_whole = |(at, _)| !splits_a_word(at) && !splits_a_word(at + words.len());
    !words.is_empty() && name.match_indices(&words).any(is_whole)
}
