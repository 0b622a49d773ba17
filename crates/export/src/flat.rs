//! A model whose tables have a row for every index.

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::{Model, Shape, Weights};
use serde::Serialize;

use crate::array::{Array, NetworkArrays, mix};

/// A model's tables, and all that a template needs to know of them.
#[derive(Serialize)]
pub struct Flat {
    pub(crate) game: &'static str,
    /// The short form of its digest.
    pub(crate) model: String,
    pub(crate) unit: &'static str,
    /// The points of one unit, as `score` counts them.
    pub(crate) scale: i32,
    /// For each phase, the share of each column of the linear tables. Absent if there is no choice.
    pub(crate) mix: Option<Array>,
    pub(crate) linear: Vec<Table>,
    pub(crate) network: Option<FlatNetwork>,
}

#[derive(Serialize)]
pub(crate) struct FlatNetwork {
    pub(crate) shape: Shape,
    pub(crate) inputs: Vec<Table>,
    bias: Array,
    /// The weights and the biases of each layer.
    layers: Vec<[Array; 2]>,
}

/// The rows of one feature, or of one input of a network.
#[derive(Serialize)]
pub(crate) struct Table {
    #[serde(flatten)]
    pub(crate) array: Array,
    /// How a position's index is found, in the words of the model's format.
    pub(crate) kind: String,
    /// The number of rows in the tables before it.
    first: usize,
    /// The squares that it looks at, in each place where it lies on the board.
    pub(crate) placements: Vec<Vec<usize>>,
}

impl Flat {
    /// Any `model`, with the entries of its tables as they are.
    pub fn plain<F: FeatureSet>(model: &Model<F>) -> Flat {
        let tables = model.features().tables().iter().map(|table| {
            (rows(&table.name, model.weights(), table.entries.clone()), table.name.as_str())
        });
        Flat::new(model, tables.collect())
    }

    /// `model`, with these `linear` tables and their kinds.
    pub(crate) fn new<F: FeatureSet>(model: &Model<F>, linear: Vec<(Array, &str)>) -> Flat {
        let phases = model.weights().phases();
        let shape = [phases.count(), phases.columns()];
        let network = model.network().zip(model.sparse_inputs()).map(|(network, inputs)| {
            let mut tables = inputs.tables().to_vec();
            tables.iter_mut().for_each(|table| table.name = harmless(&table.name));
            let NetworkArrays { rows, bias, layers } = NetworkArrays::of(network, &tables);
            let shape = network.shape().clone();
            let inputs = in_a_row(rows.into_iter().zip(shape.inputs.iter().map(|it| it.kind())));
            // Every processor multiplies vectors of 16 bits.
            let layers = layers.into_iter().map(|layer| layer.map(Array::widened)).collect();
            FlatNetwork { shape, inputs, bias, layers }
        });
        Flat {
            game: F::Game::NAME,
            model: model.digest().short(),
            unit: F::Game::UNIT.name(),
            scale: model.scale(),
            mix: (!linear.is_empty()).then(|| Array::new("phases/mix", &shape, mix(phases))),
            linear: in_a_row(linear),
            network,
        }
    }

    /// All arrays in the order of `weights.bin`, each with its table if it is one.
    pub(crate) fn arrays(&self) -> Vec<(&Array, Option<&Table>)> {
        let alone = |array| (array, None);
        let mut all = Vec::from_iter(self.mix.iter().map(alone));
        let inputs = self.network.iter().flat_map(|network| &network.inputs);
        all.extend(self.linear.iter().chain(inputs).map(|table| (&table.array, Some(table))));
        if let Some(FlatNetwork { bias, layers, .. }) = &self.network {
            all.extend([bias].into_iter().chain(layers.as_flattened()).map(alone));
        }
        all
    }
}

/// An array with a row for each of these `entries`, which has its weight in each column.
pub(crate) fn rows(
    name: &str,
    weights: &Weights,
    entries: impl ExactSizeIterator<Item = usize>,
) -> Array {
    let shape = [entries.len(), weights.phases().columns()];
    let row = |entry| weights.values()[entry..].iter().copied().step_by(weights.entries());
    Array::new(harmless(name), &shape, entries.flat_map(row))
}

/// A name from a recipe, without anything that would be code in a source file or a spreadsheet.
pub(crate) fn harmless(name: &str) -> String {
    let is_kept = |place, letter: char| letter.is_alphanumeric() || letter == '-' && place > 0;
    name.char_indices().map(|(place, it)| if is_kept(place, it) { it } else { '_' }).collect()
}

fn in_a_row<'a>(arrays: impl IntoIterator<Item = (Array, &'a str)>) -> Vec<Table> {
    let mut end = 0;
    let place = |(array, kind): (Array, &str)| {
        let first = end;
        end += array.rows().len();
        Table { array, kind: kind.to_owned(), first, placements: Vec::new() }
    };
    arrays.into_iter().map(place).collect()
}
