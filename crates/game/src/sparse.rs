//! What a network sees of a position, and how a game's evaluator reaches the network.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use crate::{FeatureSet, Gallery, Game, Score, Table};

/// The sparse inputs of a network: the rows of its feature transformer that a position has.
///
/// A position is seen in some *views*, such as the symmetries of the board. All views share the
/// same rows, and each has its own accumulator.
#[doc(alias("NNUE", "feature transformer"))]
pub trait SparseInputs<F: FeatureSet>: Send + Sync + RefUnwindSafe {
    /// How many views a position has, from 1 to 8.
    fn views(&self) -> usize;

    /// Whether its two views are the mover's and the opponent's, as an NNUE needs them. Otherwise
    /// the order of the views means nothing.
    fn views_are_sides(&self) -> bool {
        false
    }

    /// For each row, the number of a *factor*: a part that it shares with similar rows while an
    /// NNUE is trained, so that rare ones learn from common ones. Empty if nothing is shared.
    #[doc(alias("factoriser", "virtual features"))]
    fn factors(&self) -> Vec<Option<u32>> {
        Vec::new()
    }

    /// The rows in named groups, in order and without gaps from row 0.
    fn tables(&self) -> &[Table];

    /// Appends the rows of `position`, for the side to move: one for each view in turn, then
    /// another for each view, and so on.
    fn extract(&self, position: &<F::Game as Game>::Position, rows: &mut Vec<u32>);

    /// The evaluator that adds the score of `network` to that of `linear`.
    fn evaluator(
        self: Arc<Self>,
        linear: F::Evaluator,
        network: Arc<dyn NetworkWeights>,
    ) -> F::Evaluator;

    /// For each row that [`SparseInputs::extract`] gives, in its order, the cells that it looks
    /// at. Empty if positions differ in that.
    fn footprints(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Rows that can be drawn, in groups of which the best and the worst are shown.
    fn galleries(&self) -> Vec<Gallery> {
        Vec::new()
    }

    /// How many rows there are.
    fn rows(&self) -> usize {
        self.tables().last().map_or(0, |table| table.entries.end)
    }
}

/// A network's weights, ready to score positions.
pub trait NetworkWeights: Send + Sync + RefUnwindSafe {
    /// The score of a position in `phase` that has these `rows`.
    ///
    /// # Panics
    /// If the network has no such row.
    fn score(&self, rows: &[u32], phase: usize) -> Score;

    /// Its accumulators, if they can be updated move by move.
    fn incremental(&self) -> Option<&dyn Incremental> {
        None
    }
}

/// A network whose accumulators can be carried from one position to another.
pub trait Incremental {
    /// The accumulator of a view without any row.
    fn empty(&self) -> &[Block];

    /// Sets `to` to `from`, less the first rows of `changes` and plus the second.
    ///
    /// # Panics
    /// If the network has no such row.
    fn update(&self, to: &mut [Block], from: &[Block], changes: [&[u32]; 2]);

    /// The score of a position, from the mover's accumulator and the opponent's. It works in
    /// `scratch`, which is best kept from call to call.
    fn score_of(&self, accumulators: [&[Block]; 2], scratch: &mut Vec<u8>) -> Score;
}

/// One cache line of an accumulator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; Block::LANES]);

impl Block {
    /// How many numbers it has.
    pub const LANES: usize = 32;
}

/// One input of a network, as a recipe and a model file spell it. The game gives it its meaning.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SparseInput {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    kind: String,
    #[serde(default, deserialize_with = "read_squares", skip_serializing_if = "String::is_empty")]
    squares: String,
}

impl SparseInput {
    /// An input of this `kind` that looks at these `squares`, if any.
    pub fn new(name: &str, kind: &str, squares: &str) -> SparseInput {
        SparseInput { name: Some(name.into()), kind: kind.into(), squares: tidy(squares) }
    }

    /// The name of its table, which is its kind unless it has another.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.kind)
    }

    /// What it looks at.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Where it looks, as the names of squares in lower case with spaces between them. It may be empty.
    pub fn squares(&self) -> &str {
        &self.squares
    }
}

/// It makes no difference whether a name that equals the kind is spelled out.
impl PartialEq for SparseInput {
    fn eq(&self, other: &SparseInput) -> bool {
        (self.name(), &self.kind, &self.squares) == (other.name(), &other.kind, &other.squares)
    }
}

fn read_squares<'de, D: Deserializer<'de>>(source: D) -> Result<String, D::Error> {
    String::deserialize(source).map(|squares| tidy(&squares))
}

/// People also write capitals and commas, which readers of a model should not have to know.
fn tidy(squares: &str) -> String {
    Vec::from_iter(squares.replace(',', " ").split_whitespace().map(str::to_lowercase)).join(" ")
}
