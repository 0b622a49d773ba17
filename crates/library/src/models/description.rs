//! What a model says of itself.

use std::fmt::{self, Display, Formatter};

use kifuforge_game::{FeatureSet, Margins};
use kifuforge_model::Provenance;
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
    margins: Margins,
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
    let (weights, tables) = (model.weights(), model.features().tables().iter());
    let tables = tables.map(|it| TableSize { name: it.name.clone(), entries: it.entries.len() });
    Ok(ModelDescription {
        game,
        digest: model.digest(),
        unit: K::UNIT.name(),
        scale: K::UNIT.points(),
        provenance: model.provenance.clone(),
        entries: weights.entries(),
        columns: weights.phases().columns(),
        phases: weights.phases().count(),
        features: json!(model.layout()),
        tables: tables.collect(),
        margins: model.margins.clone(),
    })
}

impl Display for ModelDescription {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Provenance { inputs, init, metrics, recipe, .. } = &self.provenance;
        writeln!(f, "{} model {}", self.game, self.digest.short())?;
        writeln!(f, "scores in {}, {} points each", self.unit, self.scale)?;
        let (columns, phases) = (counted(self.columns, "weight"), counted(self.phases, "phase"));
        writeln!(f, "{} entries, {columns} each, for {phases}", count(self.entries))?;
        let sizes = self.tables.iter().map(|it| row![format!("  {}", it.name), count(it.entries)]);
        f.write_str(&table(sizes.collect()))?;
        for input in inputs {
            let (games, positions) =
                (counted(input.games, "game"), counted(input.positions, "position"));
            write!(f, "\ntrained on {}: {games}, {positions}", input.digest.short())?;
        }
        if let Some(init) = init {
            write!(f, "\nstarting from model {}", init.short())?;
        }
        if !metrics.is_empty() {
            let rows =
                metrics.iter().map(|(name, to)| row![format!("  {name}"), format!("{to:.4}")]);
            write!(f, "\n{}", table(rows.collect()))?;
        }
        recipe.iter().try_for_each(|recipe| write!(f, "\n\n# Its recipe\n{}", recipe.trim_end()))
    }
}
