//! A network's part of the `.kfm` file: the rows, the bias, the heads' biases and their weights.

use kifuforge_store::FormatError;

use super::weights::SymmetricNetwork;
use crate::network::numbers::take;
use crate::network::shape::Shape;

impl SymmetricNetwork {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.row_weights().iter().map(|weight| weight.cast_unsigned()));
        out.extend(self.bias().iter().map(|bias| bias.cast_unsigned()));
        out.extend(self.head_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        out.extend(self.head_weights.iter().flat_map(|weight| weight.to_le_bytes()));
    }

    /// Takes a network from the front of `bytes`. Its `shape` must have been checked.
    pub(crate) fn read(
        shape: Shape,
        views: usize,
        rows: usize,
        bytes: &mut &[u8],
    ) -> Result<SymmetricNetwork, FormatError> {
        let (heads, (weights, biases)) = (shape.heads(), shape.head_size());
        let rows = take(bytes, rows * shape.width)?.map(i8::from_le_bytes);
        let bias = take(bytes, shape.width)?.map(i8::from_le_bytes).collect();
        let biases = take(bytes, heads * biases)?.map(i32::from_le_bytes).collect();
        let weights = take(bytes, heads * weights)?.map(i16::from_le_bytes).collect();
        SymmetricNetwork::new(shape, views, (rows, bias), (weights, biases))
    }
}
