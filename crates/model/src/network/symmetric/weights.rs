use kifuforge_store::FormatError;

use super::forward::Tiles;
use super::rows::Rows;
use crate::network::design::Design;
use crate::network::shape::{Layer, Shape};

/// The weights of a network that adds up its views, and so scores mirror images alike.
pub struct SymmetricNetwork {
    pub(super) shape: Shape,
    pub(super) layers: Vec<Layer>,
    pub(super) views: usize,
    pub(super) gain: i32,
    pub(super) rows: Rows,
    pub(super) bias: Rows,
    pub(super) head_weights: Vec<i16>,
    pub(super) head_biases: Vec<i32>,
    pub(super) tiles: Vec<Tiles>,
}

impl SymmetricNetwork {
    /// What stands for 1 in a row, in the bias and in an accumulator.
    pub const ROW_ONE: i32 = 64;
    /// What stands for 1 in a head's values.
    pub const VALUE_ONE: i32 = 4096;
    /// What stands for 1 in a head's weights. In its biases and its output, this times the last does.
    pub const HEAD_ONE: i32 = 1024;
    /// The square of an accumulator is shifted right by this.
    pub const SQUARE_SHIFT: i32 = 2;

    /// A network for positions with this many `views`. The transformer has its `rows` end to end and
    /// its `bias`. The `heads` have their weights and their biases end to end, each in the order
    /// of [`Shape::layers`].
    pub fn new(
        shape: Shape,
        views: usize,
        (rows, bias): (impl ExactSizeIterator<Item = i8>, Vec<i8>),
        (head_weights, head_biases): (Vec<i16>, Vec<i32>),
    ) -> Result<SymmetricNetwork, FormatError> {
        let misfit = || FormatError::content("the network's weights do not fit its shape");
        let Design::Symmetric { gain, .. } = shape.design else { return Err(misfit()) };
        shape.check(views, rows.len() / shape.width.max(1)).map_err(FormatError::content)?;
        let (heads, (weights, biases)) = (shape.heads(), shape.head_size());
        let found = (rows.len() % shape.width, bias.len(), head_weights.len(), head_biases.len());
        if found != (0, shape.width, heads * weights, heads * biases) {
            return Err(misfit());
        }
        let (layers, rows) = (shape.layers(), Rows::new(rows, shape.width));
        let tiles = head_weights.chunks(weights).map(|head| Tiles::new(&layers, head)).collect();
        let bias = Rows::new(bias.into_iter(), 0);
        Ok(SymmetricNetwork {
            shape,
            layers,
            views,
            gain,
            rows,
            bias,
            head_weights,
            head_biases,
            tiles,
        })
    }

    /// Its architecture.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How many views a position has.
    pub fn views(&self) -> usize {
        self.views
    }

    /// How many rows the transformer has.
    pub fn rows(&self) -> usize {
        self.row_weights().len() / self.shape.width
    }

    /// The weights of the transformer, row after row.
    pub fn row_weights(&self) -> &[i8] {
        let with_blank = self.rows.get();
        &with_blank[..with_blank.len() - self.shape.width]
    }

    /// What every accumulator starts at.
    pub fn bias(&self) -> &[i8] {
        self.bias.get()
    }

    /// The weights and the biases of the head with this `number`.
    ///
    /// # Panics
    /// If there is no such head.
    #[inline]
    pub fn head(&self, number: usize) -> (&[i16], &[i32]) {
        let last = &self.layers[self.layers.len() - 1];
        let (weights, biases) = (last.weights.end, last.biases.end);
        (
            &self.head_weights[number * weights..][..weights],
            &self.head_biases[number * biases..][..biases],
        )
    }
}
