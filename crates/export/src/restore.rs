//! A model from arrays that are named and shaped as in its `.npz`.

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::{Model, Network, Nnue, SymmetricNetwork, Weights};

use crate::array::{Array, NetworkArrays};

/// Arrays by name, each with its shape.
pub type Arrays = Vec<(String, Vec<usize>, Vec<i32>)>;

/// `model` with these `arrays` in place of its own, or what is wrong with one of them.
pub fn with_arrays<F: FeatureSet>(model: &Model<F>, arrays: &Arrays) -> Result<Model<F>, String> {
    let mut tables = crate::npz::tables(model);
    let inputs = model.network().zip(model.sparse_inputs());
    let mut parts = inputs.map(|(network, inputs)| NetworkArrays::of(network, inputs.tables()));
    let mut own = Vec::from_iter(&mut tables);
    if let Some(NetworkArrays { rows, bias, layers }) = &mut parts {
        own.extend(rows.iter_mut().chain([bias]).chain(layers.as_flattened_mut()));
    }
    for (name, shape, numbers) in arrays {
        let array = own.iter_mut().find(|array| array.name == *name);
        array.ok_or_else(|| format!("the model has no array {name:?}"))?.replace(shape, numbers)?;
    }

    let phases = model.weights().phases().clone();
    let weights = interleaved(&tables.iter().collect::<Vec<_>>(), phases.columns());
    let weights = Weights::new(phases, weights.map(|weight| weight as i16).collect());
    let linear =
        weights.and_then(|weights| model.with_weights(weights)).map_err(|it| it.to_string())?;
    let Some((old, NetworkArrays { rows, bias, layers })) = model.network().zip(parts) else {
        return Ok(linear);
    };

    let (shape, heads) = (old.shape().clone(), old.shape().heads());
    let rows = Vec::from_iter(rows.iter().flat_map(|table| table.rows().flatten())).into_iter();
    let [weights, biases] = [0, 1].map(|part| Vec::from_iter(layers.iter().map(|it| &it[part])));
    let (bias, weights) = (bias.rows().flatten(), interleaved(&weights, heads));
    let biases = interleaved(&biases, heads).collect();
    let network = match old {
        Network::Symmetric(_) => {
            let transformer = (rows.map(|it| it as i8), bias.map(|it| it as i8).collect());
            let heads = (weights.map(|it| it as i16).collect(), biases);
            SymmetricNetwork::new(shape, old.views(), transformer, heads).map(Network::Symmetric)
        }
        Network::Nnue(_) => {
            let transformer = (rows.map(|it| it as i16), bias.map(|it| it as i16).collect());
            let head = (weights.map(|it| it as i8).collect(), biases);
            Nnue::new(shape, F::Game::UNIT, transformer, head).map(Network::Nnue)
        }
    };
    network.and_then(|network| linear.with_network(network)).map_err(|cause| cause.to_string())
}

/// The first of the equal `parts` of each array, then the second of each, and so on.
fn interleaved(arrays: &[&Array], parts: usize) -> impl Iterator<Item = i32> + use<> {
    let numbers = Vec::from_iter(arrays.iter().map(|array| Vec::from_iter(array.rows().flatten())));
    let part = |part| {
        numbers.iter().flat_map(move |own| &own[own.len() / parts * part..][..own.len() / parts])
    };
    Vec::from_iter((0..parts).flat_map(part).copied()).into_iter()
}
