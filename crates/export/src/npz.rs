//! A model's weights as NumPy arrays.

use std::io::{self, Cursor, Write};

use kifuforge_game::{FeatureSet, Game, Table};
use kifuforge_model::{Model, Phases};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::array::{Array, NetworkArrays, mix};

/// In NumPy, `mix @ tables/NAME / scale` is then a table's weights by phase, in the game's unit.
pub fn npz<F: FeatureSet>(model: &Model<F>) -> io::Result<Vec<u8>> {
    let phases = model.weights().phases();
    let shares = mix(phases).into_iter().map(|share| f32::from(share) / f32::from(Phases::WHOLE));
    let mix = Vec::from_iter(shares.flat_map(f32::to_le_bytes));

    let mut archive = Archive(ZipWriter::new(Cursor::new(Vec::new())));
    archive.add("mix", "<f4", &[phases.count(), phases.columns()], &mix)?;
    archive.add_integers(&Array::new("scale", &[], [F::Game::UNIT.points()]))?;
    archive.add_text("features_json", &serde_json::to_vec(model.layout())?)?;
    tables(model).iter().try_for_each(|table| archive.add_integers(table))?;
    if let Some((network, inputs)) = model.network().zip(model.sparse_inputs()) {
        archive.add_text("network_json", &serde_json::to_vec(network.shape())?)?;
        let NetworkArrays { rows, bias, layers } = NetworkArrays::of(network, inputs.tables());
        for array in [&bias].into_iter().chain(&rows).chain(layers.as_flattened()) {
            archive.add_integers(array)?;
        }
    }
    Ok(archive.0.finish()?.into_inner())
}

/// Each linear table, with a row for each column of the weights.
pub(crate) fn tables<F: FeatureSet>(model: &Model<F>) -> Vec<Array> {
    let weights = model.weights();
    let array = |Table { name, entries, .. }: &Table| {
        let columns = weights.values().chunks(weights.entries());
        let values = columns.flat_map(|column| &column[entries.clone()]).copied();
        Array::new(format!("tables/{name}"), &[weights.phases().columns(), entries.len()], values)
    };
    model.features().tables().iter().map(array).collect()
}

struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
    fn add_integers(&mut self, Array { name, shape, size, bytes }: &Array) -> io::Result<()> {
        self.add(name, &format!("<i{size}"), shape, bytes)
    }

    fn add_text(&mut self, name: &str, text: &[u8]) -> io::Result<()> {
        self.add(name, "|u1", &[text.len()], text)
    }

    /// Adds a `.npy` file: a header that ends at a multiple of 64 bytes, and then the values.
    fn add(&mut self, name: &str, dtype: &str, shape: &[usize], values: &[u8]) -> io::Result<()> {
        const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
        let shape = String::from_iter(shape.iter().map(|length| format!("{length},")));
        let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape})}}");
        let before = MAGIC.len() + size_of::<u16>();
        let width = (before + header.len() + 1).next_multiple_of(64) - before - 1;
        let header = format!("{header:width$}\n");

        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.0.start_file(format!("{name}.npy"), stored)?;
        let length = (header.len() as u16).to_le_bytes();
        [MAGIC, &length, header.as_bytes(), values]
            .iter()
            .try_for_each(|part| self.0.write_all(part))
    }
}
