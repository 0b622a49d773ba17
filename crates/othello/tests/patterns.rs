//! Pattern features, as a layout describes them.

use kifuforge_game::{FeatureSet, SparseInput, conformance};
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
fn an_oversized_layout_is_refused() {
    let refusal = |patterns: &[&str]| {
        Patterns::new(&layout(patterns, json!([])).unwrap()).err().unwrap().to_string()
    };
    assert!(refusal(&["a1 b1 c3"; 17]).contains("136 places"));
}

#[test]
fn a_network_gets_the_same_rows_move_by_move_and_in_mirror_images() {
    let mut inputs = vec![
        SparseInput::new("ply", "ply", ""),
        SparseInput::new("corner-moves", "moves", "a1 b1 c1 d1 a2 b2 c3"),
        SparseInput::new("edge", "discs", "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2"),
        SparseInput::new("quadrant", "quadrant", ""),
        SparseInput::new("knight", "discs", "c2 d4"),
    ];
    for patterns in [&[][..], &["a1 b1 c3"]] {
        let layout = layout(patterns, json!([])).unwrap();
        conformance::check_sparse_inputs::<Patterns>(&layout, &inputs, 5);
        inputs.extend((0..3).map(|_| SparseInput::new("more-moves", "moves", "c3 d3")));
    }
}

#[test]
fn a_malformed_input_of_a_network_is_refused_with_its_name() {
    let refusal = |kind, squares, times| {
        let inputs = vec![SparseInput::new("mine", kind, squares); times];
        Patterns::sparse_inputs(&inputs).err().unwrap().to_string()
    };
    assert!(refusal("discs", "a1 i9", 1).contains("input \"mine\": \"i9\" is no square"));
    assert!(refusal("moves", "a1 b1 c1 d1 e1 f1 g1 h1", 1).contains("at most 7 squares"));
    assert!(refusal("stones", "a1", 1).contains("none of discs, moves"));
    assert!(refusal("ply", "a1", 1).contains("takes no `squares`"));
    assert!(refusal("quadrant", "", 2).contains("there already"));
    assert!(refusal("discs", "a1", 17).contains("16 is the most"));
}
