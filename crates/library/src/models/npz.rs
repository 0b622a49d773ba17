//! A model's weights as NumPy arrays.

use std::io::{self, Cursor, Write};
use std::ops::Range;

use kifuforge_game::{FeatureSet, Game, Table};
use kifuforge_model::{Model, Network, Phases};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// In NumPy, `mix @ tables/NAME / scale` is then a table's weights by phase, in the game's unit.
pub(super) fn write<F: FeatureSet>(model: &Model<F>) -> io::Result<Vec<u8>> {
    let (weights, phases) = (model.weights(), model.weights().phases());
    let mut mix = vec![0.0_f32; phases.count() * phases.columns()];
    for (phase, row) in mix.chunks_mut(phases.columns()).enumerate() {
        for &(column, share) in phases.mix(phase) {
            row[usize::from(column)] += f32::from(share) / f32::from(Phases::WHOLE);
        }
    }
    let mix = Vec::from_iter(mix.into_iter().flat_map(f32::to_le_bytes));
    let layout = serde_json::to_vec(model.layout())?;

    let mut archive = Archive(ZipWriter::new(Cursor::new(Vec::new())));
    archive.add("mix", "<f4", &[phases.count(), phases.columns()], &mix)?;
    archive.add("scale", "<i4", &[], &F::Game::UNIT.points().to_le_bytes())?;
    archive.add("features_json", "|u1", &[layout.len()], &layout)?;
    for table in model.features().tables() {
        let columns = weights.values().chunks(weights.entries());
        let values = columns.flat_map(|column| &column[table.entries.clone()]);
        let bytes = Vec::from_iter(values.flat_map(|weight| weight.to_le_bytes()));
        let shape = [phases.columns(), table.entries.len()];
        archive.add(&format!("tables/{}", table.name), "<i2", &shape, &bytes)?;
    }
    if let Some((network, inputs)) = model.network().zip(model.sparse_inputs()) {
        add_network(&mut archive, network, inputs.tables())?;
    }
    Ok(archive.0.finish()?.into_inner())
}

fn add_network(archive: &mut Archive, network: &Network, tables: &[Table]) -> io::Result<()> {
    let (shape, json) = (network.shape(), serde_json::to_vec(network.shape())?);
    let (rows, bias, heads) = match network {
        Network::Symmetric(network) => {
            let heads = (0..shape.heads()).map(|head| network.head(head));
            let heads =
                heads.map(|(weights, biases)| (Numbers::of_words(weights.iter().copied()), biases));
            (
                Numbers::of_bytes(network.row_weights()),
                Numbers::of_bytes(network.bias()),
                heads.collect(),
            )
        }
        Network::Nnue(network) => {
            let head = (Numbers::of_bytes(network.head().0), network.head().1);
            (
                Numbers::of_words(network.row_weights()),
                Numbers::of_words(network.bias()),
                vec![head],
            )
        }
    };
    archive.add("network_json", "|u1", &[json.len()], &json)?;
    archive.add("network/bias", bias.dtype, &[shape.width], &bias.bytes)?;
    for Table { name, entries, .. } in tables {
        let own = rows.part(entries.start * shape.width..entries.end * shape.width);
        archive.add(
            &format!("network/rows/{name}"),
            rows.dtype,
            &[entries.len(), shape.width],
            own,
        )?;
    }
    for (number, layer) in shape.layers().into_iter().enumerate() {
        let (mut weights, mut biases) = (Vec::new(), Vec::new());
        for head in &heads {
            weights.extend(head.0.part(layer.weights.clone()));
            biases.extend(head.1[layer.biases.clone()].iter().flat_map(|it| it.to_le_bytes()));
        }
        let sizes = [shape.heads(), layer.outputs.len(), layer.inputs.len()];
        archive.add(&format!("network/weights/{number}"), heads[0].0.dtype, &sizes, &weights)?;
        archive.add(&format!("network/biases/{number}"), "<i4", &sizes[..2], &biases)?;
    }
    Ok(())
}

/// Integers of one size, as NumPy stores them.
struct Numbers {
    dtype: &'static str,
    size: usize,
    bytes: Vec<u8>,
}

impl Numbers {
    fn of_bytes(numbers: &[i8]) -> Numbers {
        Numbers {
            dtype: "|i1",
            size: 1,
            bytes: numbers.iter().map(|it| it.cast_unsigned()).collect(),
        }
    }

    fn of_words(numbers: impl Iterator<Item = i16>) -> Numbers {
        Numbers { dtype: "<i2", size: 2, bytes: numbers.flat_map(i16::to_le_bytes).collect() }
    }

    fn part(&self, range: Range<usize>) -> &[u8] {
        &self.bytes[range.start * self.size..range.end * self.size]
    }
}

struct Archive(ZipWriter<Cursor<Vec<u8>>>);

impl Archive {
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
