use kifuforge_game::{Block, Incremental, Score, Unit};
use kifuforge_store::FormatError;

use super::head::Head;
use super::transformer;
use crate::network::design::{Design, NNUE_SHIFT, NNUE_VALUE_ONE};
use crate::network::numbers::take;
use crate::network::shape::Shape;

/// The weights of an efficiently updatable neural network.
pub struct Nnue {
    shape: Shape,
    /// The rows, and then one of zeros.
    table: Vec<Block>,
    bias: Vec<Block>,
    head: Head,
    divisor: i32,
    /// The game's points in one of the network's own, in units of 2⁻³².
    worth: i64,
}

impl Nnue {
    /// The mover's view, and then the opponent's.
    pub const VIEWS: usize = 2;
    /// What stands for 1 in a row, an accumulator and a layer's values.
    pub const VALUE_ONE: i32 = NNUE_VALUE_ONE;
    /// What stands for 1 in a layer's weights. In its biases and the output, this times the last does.
    pub const WEIGHT_ONE: i32 = 1 << NNUE_SHIFT;

    /// A network for a game with this `unit`. The transformer has its `rows` end to end and its
    /// `bias`. The head has its `weights` and its `biases` in the order of [`Shape::layers`].
    pub fn new(
        shape: Shape,
        unit: Unit,
        (rows, bias): (impl ExactSizeIterator<Item = i16>, Vec<i16>),
        (weights, biases): (Vec<i8>, Vec<i32>),
    ) -> Result<Nnue, FormatError> {
        let misfit = || FormatError::content("the network's weights do not fit its shape");
        let Design::Nnue { divisor, scale } = shape.design else { return Err(misfit()) };
        shape.check(Nnue::VIEWS, rows.len() / shape.width.max(1)).map_err(FormatError::content)?;
        let found = (rows.len() % shape.width, bias.len(), (weights.len(), biases.len()));
        if found != (0, shape.width, shape.head_size()) {
            return Err(misfit());
        }
        Ok(Nnue {
            table: blocks(rows.len() + shape.width, rows),
            bias: blocks(shape.width, bias.into_iter()),
            head: Head::new(shape.layers(), weights, biases),
            worth: (i64::from(unit.points()) << 32) / i64::from(scale),
            divisor,
            shape,
        })
    }

    /// Its architecture.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How many rows the transformer has.
    pub fn rows(&self) -> usize {
        self.table.len() / self.bias.len() - 1
    }

    /// The weights of the transformer, row after row.
    pub fn row_weights(&self) -> impl Iterator<Item = i16> {
        self.table[..self.table.len() - self.bias.len()].iter().flat_map(|block| block.0)
    }

    /// What every accumulator starts at.
    pub fn bias(&self) -> impl Iterator<Item = i16> {
        self.bias.iter().flat_map(|block| block.0)
    }

    /// The weights and the biases of the head.
    pub fn head(&self) -> (&[i8], &[i32]) {
        (&self.head.layers.weights, &self.head.layers.biases)
    }

    /// Sets `to` to `from`, less the `removed` rows of `table` and plus the `added` ones.
    #[doc(hidden)]
    pub fn accumulate(to: &mut [Block], from: &[Block], table: &[Block], changes: [&[u32]; 2]) {
        transformer::accumulate(to, from, table, changes);
    }

    /// The score of a position whose `rows` alternate between the views.
    pub(crate) fn score(&self, rows: &[u32]) -> Score {
        let accumulators = [0, 1].map(|view| {
            let rows = Vec::from_iter(rows.iter().copied().skip(view).step_by(Nnue::VIEWS));
            let mut accumulator = self.bias.clone();
            self.update(&mut accumulator, &self.bias, [&[], &rows]);
            accumulator
        });
        self.score_of(accumulators.each_ref().map(Vec::as_slice), &mut Vec::new())
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let (weights, biases) = self.head();
        self.row_weights().chain(self.bias()).for_each(|weight| out.extend(weight.to_le_bytes()));
        out.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
        out.extend(weights.iter().map(|weight| weight.cast_unsigned()));
    }

    /// Takes a network from the front of `bytes`. Its `shape` must have been checked.
    pub(crate) fn read(
        shape: Shape,
        unit: Unit,
        rows: usize,
        bytes: &mut &[u8],
    ) -> Result<Nnue, FormatError> {
        let (weights, biases) = shape.head_size();
        let rows = take(bytes, rows * shape.width)?.map(i16::from_le_bytes);
        let bias = take(bytes, shape.width)?.map(i16::from_le_bytes).collect();
        let biases = take(bytes, biases)?.map(i32::from_le_bytes).collect();
        let weights = take(bytes, weights)?.map(i8::from_le_bytes).collect();
        Nnue::new(shape, unit, (rows, bias), (weights, biases))
    }
}

impl Incremental for Nnue {
    fn empty(&self) -> &[Block] {
        &self.bias
    }

    fn update(&self, to: &mut [Block], from: &[Block], changes: [&[u32]; 2]) {
        transformer::accumulate(to, from, &self.table, changes);
    }

    fn score_of(&self, accumulators: [&[Block]; 2], scratch: &mut Vec<u8>) -> Score {
        scratch.resize(self.head.values(), 0);
        let most = Score::MAX_ESTIMATE.points();
        let own = (self.head.forward(accumulators, scratch) / self.divisor).clamp(-most, most);
        Score::new(((i64::from(own) * self.worth + (1 << 31)) >> 32) as i32)
    }
}

/// `count` numbers: the `weights`, and then zeros.
fn blocks(count: usize, mut weights: impl Iterator<Item = i16>) -> Vec<Block> {
    let block = |_| Block(std::array::from_fn(|_| weights.next().unwrap_or(0)));
    (0..count / Block::LANES).map(block).collect()
}
