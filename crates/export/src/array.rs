//! Arrays of integers, and those that a model has in every format.

use kifuforge_game::Table;
use kifuforge_model::{Network, Phases};
use serde::Serialize;

/// Named integers in rows. The last length of the `shape` is that of a row.
#[derive(Serialize)]
pub(crate) struct Array {
    pub(crate) name: String,
    pub(crate) shape: Vec<usize>,
    /// The bytes of one number.
    pub(crate) size: usize,
    /// The numbers, little-endian.
    #[serde(skip)]
    pub(crate) bytes: Vec<u8>,
}

impl Array {
    pub(crate) fn new<N: Into<i32>>(
        name: impl Into<String>,
        shape: &[usize],
        numbers: impl IntoIterator<Item = N>,
    ) -> Array {
        let mut bytes = Vec::new();
        numbers.into_iter().for_each(|it| bytes.extend(&it.into().to_le_bytes()[..size_of::<N>()]));
        Array { name: name.into(), shape: shape.into(), size: size_of::<N>(), bytes }
    }

    /// The length of a row.
    pub(crate) fn width(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = i32>> {
        let number = |bytes: &[u8]| {
            let (&high, low) = bytes.split_last().expect("a number has a byte");
            low.iter().rfold(high.cast_signed().into(), |sum: i32, &it| sum << 8 | i32::from(it))
        };
        let rows = self.bytes.chunks(self.width() * self.size);
        rows.map(move |row| row.chunks(self.size).map(number))
    }

    /// Takes other `numbers`, if they have its `shape` and fit its bits.
    pub(crate) fn replace(&mut self, shape: &[usize], numbers: &[i32]) -> Result<(), String> {
        let (name, most) = (&self.name, i32::MAX >> (32 - 8 * self.size));
        if shape != self.shape || numbers.len() * self.size != self.bytes.len() {
            return Err(format!("{name} has the shape {shape:?}, and must have {:?}", self.shape));
        }
        if let Some(misfit) = numbers.iter().find(|number| !(-most - 1..=most).contains(number)) {
            return Err(format!("{name} has {misfit}, and holds only {} to {most}", -most - 1));
        }
        for (bytes, number) in self.bytes.chunks_mut(self.size).zip(numbers) {
            bytes.copy_from_slice(&number.to_le_bytes()[..self.size]);
        }
        Ok(())
    }

    /// The same numbers in at least 16 bits.
    pub(crate) fn widened(self) -> Array {
        if self.size > 1 {
            return self;
        }
        Array::new(self.name, &self.shape, self.bytes.iter().map(|it| i16::from(it.cast_signed())))
    }
}

/// For each phase, the share of each column, out of [`Phases::WHOLE`].
pub(crate) fn mix(phases: &Phases) -> Vec<i16> {
    let mut mix = vec![0; phases.count() * phases.columns()];
    for (phase, row) in mix.chunks_mut(phases.columns()).enumerate() {
        phases.mix(phase).iter().for_each(|&(column, share)| row[usize::from(column)] += share);
    }
    mix
}

/// The weights of a network.
pub(crate) struct NetworkArrays {
    /// One for each input.
    pub(crate) rows: Vec<Array>,
    pub(crate) bias: Array,
    /// The weights and the biases of each layer, for all heads.
    pub(crate) layers: Vec<[Array; 2]>,
}

impl NetworkArrays {
    /// Those of `network`, whose inputs have these `tables`.
    pub(crate) fn of(network: &Network, tables: &[Table]) -> NetworkArrays {
        match network {
            Network::Symmetric(own) => {
                let heads = Vec::from_iter((0..own.shape().heads()).map(|head| own.head(head)));
                let numbers = own.bias().iter().chain(own.row_weights()).copied();
                NetworkArrays::new(network, tables, numbers, &heads)
            }
            Network::Nnue(own) => {
                let numbers = own.bias().chain(own.row_weights());
                NetworkArrays::new(network, tables, numbers, &[own.head()])
            }
        }
    }

    /// The `numbers` are the bias and then the rows.
    fn new<W: Into<i32> + Copy>(
        network: &Network,
        tables: &[Table],
        mut numbers: impl Iterator<Item: Into<i32>>,
        heads: &[(&[W], &[i32])],
    ) -> NetworkArrays {
        let width = network.shape().width;
        let bias = Array::new("network/bias", &[width], numbers.by_ref().take(width));
        let rows = tables.iter().map(|Table { name, entries, .. }| {
            let own = numbers.by_ref().take(entries.len() * width);
            Array::new(format!("network/rows/{name}"), &[entries.len(), width], own)
        });
        let layers = network.shape().layers().into_iter().enumerate().map(|(number, layer)| {
            let shape = [heads.len(), layer.outputs.len(), layer.inputs.len()];
            let weights = heads.iter().flat_map(|head| &head.0[layer.weights.clone()]);
            let biases = heads.iter().flat_map(|head| &head.1[layer.biases.clone()]);
            [
                Array::new(format!("network/weights/{number}"), &shape, weights.copied()),
                Array::new(format!("network/biases/{number}"), &shape[..2], biases.copied()),
            ]
        });
        NetworkArrays { rows: rows.collect(), bias, layers: layers.collect() }
    }
}
