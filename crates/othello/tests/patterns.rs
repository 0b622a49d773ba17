//! Pattern features, as a layout describes them.

use kifuforge_game::{FeatureSet, conformance};
use kifuforge_othello::{Layout, Patterns};
use serde_json::{Value, json};

fn layout(patterns: &[&str], terms: Value) -> Result<Layout, serde_json::Error> {
    let named = patterns.iter().enumerate();
    let patterns: Vec<_> =
        named.map(|(n, squares)| json!({"name": n.to_string(), "squares": squares})).collect();
    serde_json::from_value(json!({"patterns": patterns, "terms": terms}))
}

#[test]
fn the_evaluator_equals_the_plain_sum_and_mirror_images_score_alike() {
    let shapes = [
        "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
        "a1 b2 c3 d4 e5 f6 g7 h8",
        "d4 e4 d5 e5",
        "a1 b1 c1 d1 a2 b2",
        "c2 d3 b4",
    ];
    let terms = json!([
        "bias",
        "move-counts",
        "safe-move-counts",
        "quadrants",
        "edge-moves",
        "edge-threats",
        "corner-moves",
        "corner-threats",
        "moves",
        "stable",
        "wing",
        "c-square",
        "x-square",
        "openness"
    ]);
    conformance::check_features::<Patterns>(&layout(&shapes, terms).unwrap(), 10);
}

#[test]
fn every_lane_count_scores_right() {
    for patterns in [1, 5, 8, 10, 12, 16] {
        let layout = layout(&vec!["a1 b1 c3"; patterns], json!([])).unwrap();
        conformance::check_features::<Patterns>(&layout, 2);
    }
}

#[test]
fn a_malformed_pattern_is_refused_with_the_reason() {
    let refusal = |squares| layout(&[squares], json!([])).unwrap_err().to_string();
    assert!(refusal("a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2").contains("this has 11"));
    assert!(refusal("a1 b1 a1").contains("a1 twice"));
    assert!(refusal("a1 i9").contains("\"i9\" is no square"));
}

#[test]
fn an_empty_or_oversized_layout_is_refused() {
    let refusal = |patterns: &[&str]| {
        Patterns::new(&layout(patterns, json!([])).unwrap()).err().unwrap().to_string()
    };
    assert!(refusal(&[]).contains("no pattern"));
    assert!(refusal(&["a1 b1 c3"; 17]).contains("136 places"));
}
