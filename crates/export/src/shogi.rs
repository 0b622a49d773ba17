//! Shogi's tables, with the pairs of pieces numbered as a network's rows are.

use kifuforge_game::{FeatureSet, Game, PhaseWeights};
use kifuforge_model::Model;
use kifuforge_shogi::{Pairs, Shogi};

use crate::array::Array;
use crate::flat::Flat;
use crate::folder::Portable;

/// The tables `board`, `hand` and `turn` come before those of the pairs.
const MATERIAL_TABLES: usize = 3;

impl Portable for Pairs {
    const POSITION_COLUMNS: &str = "sfen";

    fn position_cells(game: &Shogi) -> String {
        game.position().to_string()
    }

    fn flatten(model: &Model<Pairs>) -> Flat {
        let (tables, weights) = (model.features().tables(), model.weights().in_phase(0));
        let mut linear = Vec::from_iter(tables.iter().take(MATERIAL_TABLES).map(|table| {
            let own = weights[table.entries.clone()].iter().copied();
            (Array::new(&table.name, &[table.entries.len(), 1], own), table.name.as_str())
        }));
        if tables.len() > MATERIAL_TABLES {
            let pairs = model.features().by_bona_pieces(&weights);
            linear.push((Array::new("pairs", &[pairs.len(); 2], pairs.concat()), "pairs"));
        }
        Flat { mix: None, ..Flat::new(model, linear) }
    }
}
