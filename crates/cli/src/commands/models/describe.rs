use std::fmt::Write;

use anyhow::Result;
use kifuforge_game::FeatureSet;
use serde_json::json;

use crate::games::{Kit, with_game};
use crate::options::Options;
use crate::output::{self, count, counted};
use crate::players::{game_of, open_model};

/// Prints what the model that `spec` names says of itself.
pub(crate) fn describe(spec: &str, options: &Options) -> Result<()> {
    with_game!(options.game_from([game_of(spec)]), K => print::<K>(spec, options))
}

fn print<K: Kit>(spec: &str, options: &Options) -> Result<()> {
    let model = open_model::<K>(spec)?;
    let (weights, provenance, digest) = (model.weights(), &model.provenance, model.digest());
    let tables = model.features().tables();
    let (entries, columns) = (weights.entries(), weights.phases().columns());

    let mut text = format!("{} model {}\n", K::NAME, digest.short());
    writeln!(text, "scores in {}, {} points each", K::UNIT.name(), K::UNIT.points())?;
    let phases = weights.phases().count();
    let (columns, phases) = (counted(columns, "weight"), counted(phases, "phase"));
    writeln!(text, "{} entries, {columns} each, for {phases}", count(entries))?;
    for table in tables {
        writeln!(text, "  {:<20} {:>9}", table.name, count(table.entries.len()))?;
    }
    for input in &provenance.inputs {
        let (games, positions) =
            (counted(input.games, "game"), counted(input.positions, "position"));
        writeln!(text, "trained on {}: {games}, {positions}", input.digest.short())?;
    }
    if let Some(init) = provenance.init {
        writeln!(text, "starting from model {}", init.short())?;
    }
    for (name, value) in &provenance.metrics {
        writeln!(text, "  {name:<20} {value:>9.4}")?;
    }
    if let Some(recipe) = &provenance.recipe {
        write!(text, "\n# Its recipe\n{recipe}")?;
    }

    let tables = tables.iter().map(|t| json!({ "name": t.name, "entries": t.entries.len() }));
    let json = json!({
        "kind": "model",
        "game": K::NAME,
        "digest": digest,
        "unit": K::UNIT.name(),
        "scale": K::UNIT.points(),
        "entries": entries,
        "columns": columns,
        "features": model.layout(),
        "tables": tables.collect::<Vec<_>>(),
        "margins": model.margins,
        "provenance": provenance,
    });
    output::result(options, &json, output::harmless(text.trim_end()))
}
