use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use kifuforge_game::{Game, Record};

use crate::ScoredPositions;
use crate::packing::{self, Packer, Unpacker};

/// Legal games, packed to about a byte a move and two more for each label, and scored positions.
///
/// ```
/// use kifuforge_dataset::Dataset;
/// use kifuforge_game::conformance::random_game;
/// use kifuforge_othello::Othello;
///
/// let mut dataset = Dataset::<Othello>::new();
/// dataset.set_source("club.pgn");
/// dataset.push(&random_game(7));
/// assert_eq!((dataset.record(0), dataset.source(0)), (random_game(7), "club.pgn"));
/// ```
#[derive(Clone)]
pub struct Dataset<G> {
    /// How the games were made, as described by the job that made them. It is kept in the file.
    pub origin: Option<String>,
    /// The positions that came without games.
    pub scored: ScoredPositions<G>,
    /// The packed games, each after its length.
    pub(crate) bytes: Vec<u8>,
    /// Where each game begins in `bytes`.
    pub(crate) offsets: Vec<usize>,
    pub(crate) runs: Vec<Run>,
    pub(crate) positions: usize,
    pub(crate) next_source: String,
    /// Whether `bytes` still holds games that were replaced.
    has_gaps: bool,
    game: PhantomData<G>,
}

/// Neighbouring games from one source. There is at least one.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) source: String,
    pub(crate) games: Range<usize>,
}

impl<G: Game> Dataset<G> {
    /// A dataset without games.
    pub fn new() -> Self {
        Dataset {
            origin: None,
            scored: ScoredPositions::new(),
            bytes: Vec::new(),
            offsets: Vec::new(),
            runs: Vec::new(),
            positions: 0,
            next_source: String::new(),
            has_gaps: false,
            game: PhantomData,
        }
    }

    /// Names the source of the games that are pushed from now on. At first the name is empty.
    pub fn set_source(&mut self, name: &str) {
        name.clone_into(&mut self.next_source);
    }

    /// Adds a game, even if it is there already.
    ///
    /// Its advice and its solutions must be legal moves, or the saved file will be refused.
    pub fn push(&mut self, record: &Record<G>) {
        let offset = self.pack(record);
        self.offsets.push(offset);
        self.positions += positions_of(record);
        extend_runs(&mut self.runs, &self.next_source, 1);
    }

    /// Adds the games and scored positions of `other`, with their sources. The origin stays this
    /// dataset's own.
    pub fn append(&mut self, other: Dataset<G>) {
        self.scored.append(other.scored);
        let shift = self.bytes.len();
        self.offsets.extend(other.offsets.iter().map(|offset| offset + shift));
        self.positions += other.positions;
        for run in &other.runs {
            extend_runs(&mut self.runs, &run.source, run.games.len());
        }
        if self.bytes.is_empty() {
            self.bytes = other.bytes;
        } else {
            self.bytes.extend(other.bytes);
        }
    }

    /// Keeps the games whose index passes `keep`, which is asked once for each, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let (mut games, mut end) = (0, 0);
        for run in std::mem::take(&mut self.runs) {
            for index in run.games {
                if !keep(index) {
                    self.positions -= positions_of(&self.record(index));
                    continue;
                }
                let next = self.offsets.get(index + 1).copied().unwrap_or(self.bytes.len());
                let place = self.offsets[index]..next;
                self.bytes.copy_within(place.clone(), end);
                self.offsets[games] = end;
                (games, end) = (games + 1, end + place.len());
                extend_runs(&mut self.runs, &run.source, 1);
            }
        }
        self.offsets.truncate(games);
        self.bytes.truncate(end);
    }

    /// How many games there are.
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    /// How many games and scored positions there are together.
    pub fn entries(&self) -> u64 {
        self.len() as u64 + self.scored.len()
    }

    /// In how many positions a move was played. Passes do not count, and scored positions do.
    pub fn positions(&self) -> usize {
        self.positions + self.scored.len() as usize
    }

    /// The game at `index`.
    ///
    /// # Panics
    /// If `index` is not below [`Dataset::len`].
    pub fn record(&self, index: usize) -> Record<G> {
        self.try_record(index).expect("a game is checked before it enters a dataset")
    }

    /// All games, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<G>> {
        (0..self.len()).map(|index| self.record(index))
    }

    /// The name of the file or folder from which the game at `index` came.
    ///
    /// # Panics
    /// If `index` is not below [`Dataset::len`].
    pub fn source(&self, index: usize) -> &str {
        &self.runs[self.runs.partition_point(|run| run.games.end <= index)].source
    }

    /// The names of all sources, in the order of their first games, and then of their first
    /// scored positions.
    pub fn sources(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let of_games = self.runs.iter().map(|run| run.source.as_str());
        let of_scored = self.scored.runs.iter().map(|run| run.source.as_str());
        of_games.chain(of_scored).filter(|&name| seen.insert(name)).collect()
    }

    // Never inlined, so that a crate takes it from one beneath that has compiled it already.
    #[inline(never)]
    pub(crate) fn try_record(&self, index: usize) -> packing::Unpacked<Record<G>> {
        packing::unpack(self.packed(index)?)
    }

    /// Removes the games whose index passes `take`, and gives them without their sources.
    pub(crate) fn extract(&mut self, take: impl Fn(usize) -> bool) -> Dataset<G> {
        let taken = (0..self.len()).filter(|&index| take(index));
        let taken = taken.map(|index| self.record(index)).collect();
        self.retain(|index| !take(index));
        taken
    }

    /// Puts a record of the same moves in the place of the game at `index`. The old bytes stay
    /// until [`Dataset::compact`], which must come before `retain` and before saving.
    pub(crate) fn replace(&mut self, index: usize, record: &Record<G>) {
        self.offsets[index] = self.pack(record);
        self.has_gaps = true;
    }

    /// Lays the games end to end again.
    pub(crate) fn compact(&mut self) {
        if std::mem::take(&mut self.has_gaps) {
            let mut bytes = Vec::with_capacity(self.bytes.len());
            for index in 0..self.len() {
                let offset = bytes.len();
                Packer(&mut bytes).block(self.packed(index).expect("a game is stored whole"));
                self.offsets[index] = offset;
            }
            self.bytes = bytes;
        }
    }

    /// Appends the bytes of a game, and gives their offset.
    fn pack(&mut self, record: &Record<G>) -> usize {
        let (offset, mut packed) = (self.bytes.len(), Vec::with_capacity(256));
        packing::pack(&mut Packer(&mut packed), record);
        Packer(&mut self.bytes).block(&packed);
        offset
    }

    fn packed(&self, index: usize) -> packing::Unpacked<&[u8]> {
        Unpacker(&self.bytes[self.offsets[index]..]).block()
    }
}

impl<G: Game> Default for Dataset<G> {
    fn default() -> Self {
        Dataset::new()
    }
}

impl<G: Game> FromIterator<Record<G>> for Dataset<G> {
    fn from_iter<I: IntoIterator<Item = Record<G>>>(records: I) -> Self {
        let mut dataset = Dataset::new();
        records.into_iter().for_each(|record| dataset.push(&record));
        dataset
    }
}

impl<G: Game> fmt::Debug for Dataset<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dataset of {} {} games from {:?}", self.len(), G::NAME, self.sources())
    }
}

pub(crate) fn positions_of<G: Game>(record: &Record<G>) -> usize {
    record.moves().filter(|&mv| Some(mv) != G::PASS).count()
}

pub(crate) fn extend_runs(runs: &mut Vec<Run>, source: &str, games: usize) {
    let start = runs.last().map_or(0, |run| run.games.end);
    match runs.last_mut() {
        Some(run) if run.source == source => run.games.end += games,
        _ => runs.push(Run { source: source.to_owned(), games: start..start + games }),
    }
}
