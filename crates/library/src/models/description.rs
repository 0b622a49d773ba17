//! What a model says of itself.

use std::fmt::{self, Display, Formatter};

use kifuforge_game::{FeatureSet, Margins, Table};
use kifuforge_model::{Provenance, Shape};
use kifuforge_store::Digest;
use serde::Serialize;
use serde_json::{Value, json};

use super::model::Model;
use crate::error::Result;
use crate::games::{GameName, Kit, with_game};
use crate::text::{count, counted, row, table};

/// What a model sees, how large it is, and where it came from.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename = "model")]
#[non_exhaustive]
pub struct ModelDescription {
    /// The game that it is for.
    pub game: GameName,
    /// The hash of its content.
    pub digest: Digest,
    /// What its scores are counted in.
    pub unit: &'static str,
    /// The points of one unit.
    pub scale: i32,
    /// Its games, its recipe and its last validation.
    pub provenance: Provenance,
    entries: usize,
    columns: usize,
    #[serde(skip)]
    phases: usize,
    features: Value,
    tables: Vec<TableSize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<NetworkDescription>,
    margins: Margins,
}

#[derive(Clone, Debug, Serialize)]
struct NetworkDescription {
    #[serde(flatten)]
    shape: Shape,
    views: usize,
    rows: usize,
    parameters: usize,
    tables: Vec<TableSize>,
}

#[derive(Clone, Debug, Serialize)]
struct TableSize {
    name: String,
    entries: usize,
}

impl Model {
    /// What it says of itself.
    pub fn describe(&self) -> Result<ModelDescription> {
        with_game!(self.game(), K => describe::<K>(self))
    }
}

fn describe<K: Kit>(model: &Model) -> Result<ModelDescription> {
    let (game, model) = (model.game(), model.typed::<K::Features>()?);
    let weights = model.weights();
    let network =
        model.network().zip(model.sparse_inputs()).map(|(network, inputs)| NetworkDescription {
            shape: network.shape().clone(),
            views: network.views(),
            rows: network.rows(),
            parameters: network.parameters(),
            tables: sizes(inputs.tables()),
        });
    Ok(ModelDescription {
        game,
        digest: model.digest(),
        unit: K::UNIT.name(),
        scale: model.scale(),
        provenance: model.provenance.clone(),
        entries: weights.entries(),
        columns: weights.phases().columns(),
        phases: weights.phases().count(),
        features: json!(model.layout()),
        tables: sizes(model.features().tables()),
        network,
        margins: model.margins.clone(),
    })
}

fn sizes(tables: &[Table]) -> Vec<TableSize> {
    tables.iter().map(|it| TableSize { name: it.name.clone(), entries: it.entries.len() }).collect()
}

fn listed(sizes: &[TableSize]) -> String {
    table(sizes.iter().map(|it| row![format!("  {}", it.name), count(it.entries)]).collect())
}

impl Display for ModelDescription {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Provenance { inputs, init, metrics, recipe, seed, version, .. } = &self.provenance;
        writeln!(f, "{} model {}", self.game, self.digest.short())?;
        write!(f, "scores in {}, {} points each", self.unit, self.scale)?;
        if self.entries > 0 {
            let (columns, phases) =
                (counted(self.columns, "weight"), counted(self.phases, "phase"));
            writeln!(f, "\n{} entries, {columns} each, for {phases}", count(self.entries))?;
            f.write_str(&listed(&self.tables))?;
        }
        if let Some(NetworkDescription { shape, views, rows, parameters, tables }) = &self.network {
            let (weights, rows) = (counted(*parameters, "weight"), counted(*rows, "row"));
            writeln!(
                f,
                "\na network of {weights}: {rows} in {} → {shape}",
                counted(*views, "view")
            )?;
            f.write_str(&listed(tables))?;
        }
        for input in inputs {
            let (games, positions) =
                (counted(input.games, "game"), counted(input.positions, "position"));
            write!(f, "\ntrained on {}: {games}, {positions}", input.digest.short())?;
        }
        if let Some(init) = init {
            write!(f, "\nstarting from model {}", init.short())?;
        }
        if let Some((version, seed)) = version.as_ref().zip(*seed) {
            write!(f, "\nby kifuforge {version}, with the seed {seed}")?;
        }
        if !metrics.is_empty() {
            let rows =
                metrics.iter().map(|(name, to)| row![format!("  {name}"), format!("{to:.4}")]);
            write!(f, "\n{}", table(rows.collect()))?;
        }
        recipe.iter().try_for_each(|recipe| write!(f, "\n\n# Its recipe\n{}", recipe.trim_end()))
    }
}
