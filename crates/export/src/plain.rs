//! A model's tables as text.

use std::io::{self, Write};

use kifuforge_model::Shape;
use serde::{Serialize, Serializer};

use crate::array::Array;
use crate::flat::Flat;

#[derive(Serialize)]
struct JsonModel<'a> {
    game: &'a str,
    model: &'a str,
    unit: &'a str,
    scale: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<&'a Shape>,
    tables: Vec<JsonTable<'a>>,
}

#[derive(Serialize)]
struct JsonTable<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    placements: &'a [Vec<usize>],
    #[serde(serialize_with = "rows")]
    rows: &'a Array,
}

fn rows<S: Serializer>(array: &Array, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(array.rows().map(Vec::from_iter))
}

/// One object, with a list of tables.
pub fn json(flat: &Flat) -> io::Result<Vec<u8>> {
    let tables = flat.arrays().into_iter().map(|(rows, table)| JsonTable {
        name: &rows.name,
        kind: table.map(|table| table.kind.as_str()),
        placements: table.map_or(&[], |table| &table.placements),
        rows,
    });
    let Flat { game, ref model, unit, scale, .. } = *flat;
    let network = flat.network.as_ref().map(|network| &network.shape);
    let json = JsonModel { game, model, unit, scale, network, tables: tables.collect() };
    Ok([serde_json::to_vec(&json)?, vec![b'\n']].concat())
}

/// A line for each row of each table. That of a pattern also shows its squares and its discs.
pub fn csv(flat: &Flat) -> io::Result<Vec<u8>> {
    let (arrays, mut out) = (flat.arrays(), Vec::new());
    let width = arrays.iter().map(|(array, _)| array.width()).max().unwrap_or(0);
    write!(out, "table,index,squares,discs")?;
    (0..width).try_for_each(|column| write!(out, ",{column}"))?;
    for (array, table) in arrays {
        let pattern = table.filter(|it| it.kind == "discs").and_then(|it| it.placements.first());
        let squares = pattern.map_or(&[][..], Vec::as_slice);
        let name = |&at: &usize| format!("{}{}", char::from(b'a' + at as u8 % 8), at / 8 + 1);
        let names = Vec::from_iter(squares.iter().map(name)).join(" ");
        let padding = ",".repeat(width - array.width());
        for (index, mut row) in array.rows().enumerate() {
            // A spreadsheet would take a leading dash for a formula, so an empty square is a dot.
            let disc = |place| ['O', '.', 'X'][index / 3_usize.pow(place) % 3];
            let discs = String::from_iter((0..squares.len() as u32).rev().map(disc));
            write!(out, "\n{},{index},{names},{discs}", array.name)?;
            row.try_for_each(|number| write!(out, ",{number}"))?;
            write!(out, "{padding}")?;
        }
    }
    writeln!(out).map(|()| out)
}
