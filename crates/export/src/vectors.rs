//! Test vectors: positions with their scores, part by part.

use std::collections::HashSet;
use std::fmt::Write;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, FeatureSet, Game, NetworkWeights, PhaseWeights};
use kifuforge_model::Model;

use crate::flat::harmless;

/// One in this many positions of a game is taken, so that even a few vectors span several games.
const STRIDE: usize = 5;

/// The names of the parts of a score: a linear table each, and then the network.
pub(crate) fn parts<F: FeatureSet>(model: &Model<F>) -> Vec<String> {
    let tables = model.features().tables().iter().map(|table| harmless(&table.name));
    tables.chain(model.network().map(|_| "network".to_owned())).collect()
}

/// A CSV of `count` distinct positions from random games. Its first `columns` have the `cells` of one.
pub(crate) fn vectors<F: FeatureSet>(
    model: &Model<F>,
    count: usize,
    columns: &str,
    cells: fn(&F::Game) -> String,
) -> String {
    let (evaluator, mut phases) = (model.evaluator(), vec![None; F::PHASES]);
    let mut csv = format!("{columns},score,{}\n", parts(model).join(","));
    let mut seen = HashSet::new();
    for seed in 0.. {
        random_game::<F::Game>(seed).replay(|game, _| {
            let is_due = game.ply() % STRIDE == seed as usize % STRIDE && seen.len() < count;
            if is_due && seen.insert(game.key()) {
                let phase = F::phase(&game.position());
                let weights = phases[phase].get_or_insert_with(|| model.weights().in_phase(phase));
                let score = model.own_points(evaluator.evaluate(game));
                let parts = points_by_part(model, weights, game).into_iter();
                let parts = String::from_iter(parts.map(|points| format!(",{points}")));
                writeln!(csv, "{},{score}{parts}", cells(game)).expect("a string takes any text");
            }
        });
        if seen.len() == count {
            break;
        }
    }
    csv
}

fn points_by_part<F: FeatureSet>(model: &Model<F>, weights: &[i16], game: &F::Game) -> Vec<i32> {
    let (position, tables) = (game.position(), model.features().tables());
    let (mut parts, mut features, mut rows) = (vec![0; tables.len()], Vec::new(), Vec::new());
    model.features().extract(&position, &mut features);
    for feature in features {
        let entry = feature.entry as usize;
        let table = tables.partition_point(|table| table.entries.end <= entry);
        parts[table] += feature.count * i32::from(weights[entry]);
    }
    if let Some((network, inputs)) = model.network().zip(model.sparse_inputs()) {
        inputs.extract(&position, &mut rows);
        parts.push(network.score(&rows, F::phase(&position)).points());
    }
    parts
}
