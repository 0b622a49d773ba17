//! Models with random weights, so that any wrong index shows.

use kifuforge_game::{FeatureSet, Game};
use kifuforge_model::{Model, Network, Nnue, Phases, Shape, SymmetricNetwork, Weights};
use kifuforge_othello::Patterns;
use kifuforge_shogi::Pairs;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// With eight, four, two and one placements, and a name that would be code in many places.
pub(crate) const PATTERNS: [(&str, &str); 4] = [
    ("corner-2x5", "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2"),
    ("辺", "a1 b1 c1 d1 e1 f1 g1 h1"),
    ("-=cmd|'/c x'!A1,\"*/ #{1}\n{{ 1 }}\\", "a1 b2 c3 d4 e5 f6 g7 h8"),
    ("centre", "d4 e4 d5 e5"),
];

#[rustfmt::skip]
pub(crate) const TERMS: [&str; 14] = [
    "bias", "move-counts", "safe-move-counts", "quadrants", "edge-moves", "edge-threats",
    "corner-moves", "corner-threats", "moves", "stable", "wing", "c-square", "x-square", "openness",
];

pub(crate) const OTHELLO_NETWORKS: [&str; 3] = [
    r#"{"width": 64, "head": [16], "phases": [12, 30, 60], "gain": 3072, "inputs": [
        {"kind": "ply"}, {"name": "near", "kind": "moves", "squares": "a1 b1 c1 d1 a2 b2"},
        {"name": "row", "kind": "discs", "squares": "a2 b2 c2 d2 e2 f2 g2 h2"}, {"kind": "quadrant"},
        {"name": "*/", "kind": "discs", "squares": "b2 c2 d2 b3 c3 d3"}]}"#,
    r#"{"width": 96, "head": [32, 16, 48], "phases": [], "gain": 500, "inputs": [
        {"kind": "discs", "squares": "a1 b1 c1"}]}"#,
    r#"{"width": 32, "head": [], "phases": [], "gain": 100, "inputs": [{"kind": "ply"}]}"#,
];

pub(crate) const SHOGI_NETWORKS: [&str; 3] = [
    r#"{"width": 256, "head": [32, 32], "divisor": 16, "scale": 90,
        "inputs": [{"kind": "pieces"}, {"kind": "kings"}]}"#,
    r#"{"width": 32, "head": [8], "divisor": 24, "scale": 24,
        "inputs": [{"kind": "kings"}, {"kind": "half-kp"}]}"#,
    r#"{"width": 32, "head": [], "divisor": 16, "scale": 100, "inputs": [{"kind": "kings"}]}"#,
];

pub(crate) fn othello(
    patterns: &[(&str, &str)],
    terms: &[&str],
    network: Option<&str>,
) -> Model<Patterns> {
    let pattern = |(name, squares): &(&str, &str)| json!({ "name": name, "squares": squares });
    let layout =
        json!({ "patterns": Vec::from_iter(patterns.iter().map(pattern)), "terms": terms });
    model(layout, Phases::interpolated(61, &[10, 25, 50], true), network)
}

/// Without `relations` it has no linear part.
pub(crate) fn shogi(relations: Option<&[&str]>, network: Option<&str>) -> Model<Pairs> {
    let layout = json!({ "material": relations.is_some(), "relations": relations.unwrap_or(&[]) });
    model(layout, Phases::separate(1), network)
}

fn model<F: FeatureSet>(layout: Value, phases: Phases, network: Option<&str>) -> Model<F> {
    let layout = serde_json::from_value(layout).unwrap();
    let weights = draw(F::new(&layout).unwrap().entries() * phases.columns(), 200);
    let linear = Model::<F>::new(layout, Weights::new(phases, weights).unwrap()).unwrap();
    let Some(shape) = network else { return linear };

    let shape: Shape = serde_json::from_str(shape).unwrap();
    let (inputs, width) = (shape.sparse_inputs::<F>().unwrap(), shape.width);
    let (rows, heads, (weights, biases)) =
        (inputs.rows() * width, shape.heads(), shape.head_size());
    let network = if shape.design.is_nnue() {
        let transformer = (draw(rows, 20).into_iter(), draw(width, 60));
        let head = (draw(weights, 30), draw(biases, 3000));
        Network::Nnue(Nnue::new(shape, F::Game::UNIT, transformer, head).unwrap())
    } else {
        // Rows this large saturate some accumulators.
        let transformer = (draw(rows, 60).into_iter(), draw(width, 60));
        let heads = (draw(heads * weights, 60), draw(heads * biases, 300_000));
        Network::Symmetric(
            SymmetricNetwork::new(shape, inputs.views(), transformer, heads).unwrap(),
        )
    };
    linear.with_network(network).unwrap()
}

/// `count` numbers within `most` of 0.
fn draw<N: TryFrom<i32>>(count: usize, most: i32) -> Vec<N> {
    let mut random = ChaCha8Rng::seed_from_u64(count as u64);
    (0..count).filter_map(|_| random.random_range(-most..=most).try_into().ok()).collect()
}
