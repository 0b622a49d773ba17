//! Othello's tables, unfolded and with their squares.

use kifuforge_game::FeatureSet;
use kifuforge_model::Model;
use kifuforge_othello::{Othello, Pattern, Patterns, Square};

use crate::flat::{Flat, rows};
use crate::folder::Portable;

impl Portable for Patterns {
    const POSITION_COLUMNS: &str = "mover,opponent";

    fn position_cells(game: &Othello) -> String {
        format!("{:#018x},{:#018x}", game.board().mover(), game.board().opponent())
    }

    fn flatten(model: &Model<Patterns>) -> Flat {
        let (features, patterns) = (model.features(), &model.layout().patterns);
        let tables = features.tables().iter().enumerate().map(|(number, table)| {
            let kind = if number < patterns.len() { "discs" } else { &table.name };
            (rows(&table.name, model.weights(), features.unfolded(number)), kind)
        });
        let mut flat = Flat::new(model, tables.collect());
        for (number, table) in flat.linear.iter_mut().enumerate() {
            let pattern = patterns.get(number).cloned().or_else(|| region(&table.kind));
            table.placements = pattern.iter().flat_map(Pattern::placements).map(numbers).collect();
        }
        if let Some(network) = &mut flat.network {
            for (table, input) in network.inputs.iter_mut().zip(&network.shape.inputs) {
                let pattern = Pattern::new("", input.squares()).ok().or(region(input.kind()));
                table.placements = pattern.iter().flat_map(Pattern::images).map(numbers).collect();
            }
        }
        flat
    }
}

/// The squares of a kind that has its own. A corner stands for its quarter of the board.
fn region(kind: &str) -> Option<Pattern> {
    let squares = match kind {
        "edge-moves" | "edge-threats" => "a1 b1 c1 d1 e1 f1 g1 h1",
        "corner-moves" | "corner-threats" => "a1 b1 c1 a2 b2 c2 a3 b3",
        "quadrants" | "quadrant" => "a1",
        _ => return None,
    };
    Pattern::new(kind, squares).ok()
}

fn numbers(squares: Vec<Square>) -> Vec<usize> {
    squares.into_iter().map(Square::index).collect()
}
