use kifuforge_game::{Budget, Tactics};

use super::line::LineFinder;
use super::prover::{MAX_PLIES, Prover};
use super::table::{NEVER, Status};

const DEFAULT_TABLE_BYTES: usize = 256 << 20;

/// Looks for a mate in which every move of the side to move gives check, as in a mating problem.
///
/// A line that repeats a position fails.
///
/// ```
/// # use kifuforge_game::{Budget, Game};
/// use kifuforge_search::{MateResult, MateSearch};
/// # let game = kifuforge_shogi::Shogi::from_position("3sks3/9/4S4/9/9/B8/9/9/9 b S".parse()?);
///
/// let MateResult::Mate(line) = MateSearch::new().solve(&game, &Budget::default()) else { panic!() };
/// assert_eq!(line.len(), 3);
/// # Ok::<(), kifuforge_game::NotationError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("df-pn", "tsume", "proof-number search"))]
pub struct MateSearch {
    table_bytes: usize,
    nodes: u64,
}

/// What a [`MateSearch`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MateResult<M> {
    /// The moves up to the mate. They are the quickest attack against the longest defence, unless
    /// showing that would take far longer than the proof did.
    Mate(Vec<M>),
    /// Checks alone cannot mate.
    NoMate,
    /// The budget ran out first.
    Unknown,
}

impl Default for MateSearch {
    fn default() -> Self {
        MateSearch::new()
    }
}

impl MateSearch {
    /// A search whose table grows to at most 256 MB.
    pub fn new() -> MateSearch {
        MateSearch { table_bytes: DEFAULT_TABLE_BYTES, nodes: 0 }
    }

    /// Bounds the table.
    #[must_use]
    pub fn with_table_bytes(self, table_bytes: usize) -> MateSearch {
        MateSearch { table_bytes, ..self }
    }

    /// Solves `game`, whose past does not count. A game that does not
    /// [end in mate](Tactics::ENDS_IN_MATE) has none.
    pub fn solve<G: Tactics>(&mut self, game: &G, budget: &Budget) -> MateResult<G::Move> {
        if !G::ENDS_IN_MATE {
            return MateResult::NoMate;
        }
        let mut prover = Prover::new(game, budget, self.table_bytes);
        let result = match prover.prove(MAX_PLIES) {
            Status::Mate { plies, .. } => LineFinder::new(&mut prover)
                .line(plies)
                .map_or(MateResult::Unknown, MateResult::Mate),
            Status::NoMate { plies: NEVER } => MateResult::NoMate,
            _ => MateResult::Unknown,
        };
        self.nodes = prover.nodes;
        result
    }

    /// The positions that the last search visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
