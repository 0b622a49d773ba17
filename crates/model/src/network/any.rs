//! What all networks have in common.

use kifuforge_game::{Incremental, NetworkWeights, Score, Unit};
use kifuforge_store::FormatError;

use super::nnue::Nnue;
use super::shape::Shape;
use super::symmetric::SymmetricNetwork;

/// A network's weights, in integers.
pub enum Network {
    /// For inputs whose views are the symmetries of the board.
    Symmetric(SymmetricNetwork),
    /// For inputs whose views are those of the two sides.
    Nnue(Nnue),
}

impl Network {
    /// Its architecture.
    pub fn shape(&self) -> &Shape {
        match self {
            Network::Symmetric(network) => network.shape(),
            Network::Nnue(network) => network.shape(),
        }
    }

    /// How many views a position has.
    pub fn views(&self) -> usize {
        match self {
            Network::Symmetric(network) => network.views(),
            Network::Nnue(_) => Nnue::VIEWS,
        }
    }

    /// How many rows the transformer has.
    pub fn rows(&self) -> usize {
        match self {
            Network::Symmetric(network) => network.rows(),
            Network::Nnue(network) => network.rows(),
        }
    }

    /// How many weights and biases it has in all.
    pub fn parameters(&self) -> usize {
        let (shape, (weights, biases)) = (self.shape(), self.shape().head_size());
        (self.rows() + 1) * shape.width + shape.heads() * (weights + biases)
    }

    /// Whether all its rows are zeros, as before any training.
    pub fn is_blank(&self) -> bool {
        match self {
            Network::Symmetric(network) => network.row_weights().iter().all(|&weight| weight == 0),
            Network::Nnue(network) => network.row_weights().all(|weight| weight == 0),
        }
    }

    /// For each of a position's `rows`, how far its score falls if that one is left out. Rows
    /// interact, so these do not add up to the score.
    #[doc(alias("ablation", "attribution"))]
    pub fn contributions(&self, rows: &[u32], phase: usize) -> Vec<Score> {
        let (score, mut without) = (self.score(rows, phase), rows.to_vec());
        let contribution = |place: usize| {
            // A row of zeros follows the last.
            without[place] = self.rows() as u32;
            let fall = score - self.score(&without, phase);
            without[place] = rows[place];
            fall
        };
        (0..rows.len()).map(contribution).collect()
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        match self {
            Network::Symmetric(network) => network.write(out),
            Network::Nnue(network) => network.write(out),
        }
    }

    /// Takes a network from the front of `bytes`. Its `shape` must have been checked.
    pub(crate) fn read(
        shape: Shape,
        unit: Unit,
        (views, rows): (usize, usize),
        bytes: &mut &[u8],
    ) -> Result<Network, FormatError> {
        if shape.design.is_nnue() {
            Nnue::read(shape, unit, rows, bytes).map(Network::Nnue)
        } else {
            SymmetricNetwork::read(shape, views, rows, bytes).map(Network::Symmetric)
        }
    }
}

impl NetworkWeights for Network {
    fn score(&self, rows: &[u32], phase: usize) -> Score {
        match self {
            Network::Symmetric(network) => network.score(rows, phase),
            Network::Nnue(network) => network.score(rows),
        }
    }

    fn incremental(&self) -> Option<&dyn Incremental> {
        match self {
            Network::Symmetric(_) => None,
            Network::Nnue(network) => Some(network),
        }
    }
}
