//! The file of a model with a network.

use kifuforge_game::{Evaluator, Game, SparseInput};
use kifuforge_model::{Design, Model, Network, Phases, Shape, SymmetricNetwork, Weights};
use kifuforge_othello::{Layout, Othello, Patterns, Term};
use kifuforge_store::Format;
use proptest::prelude::*;

/// Every later release must open it and score with it alike.
const GOLDEN: &[u8] = include_bytes!("fixtures/network-1.kfm");
const FORMAT: Format = Format::new("model", *b"KIFUMODL", 1);

fn small_model() -> Model<Patterns> {
    let inputs =
        [("centre", "discs", "c3 d4 e5"), ("replies", "moves", "d3 c4"), ("ply", "ply", "")];
    let inputs = inputs.map(|(name, kind, squares)| SparseInput::new(name, kind, squares));
    let mut shape = Shape::new(inputs.into(), 32, Design::Symmetric { phases: vec![3], gain: 512 });
    shape.head = vec![16];
    let numbers = |count: usize| (0..count as i32).map(|n| n * 37 % 101 - 50);
    let (weights, biases) = shape.head_size();
    let transformer = (numbers(104 * 32).map(|n| n as i8), numbers(32).map(|n| n as i8).collect());
    let heads = (numbers(2 * weights).map(|n| n as i16).collect(), numbers(2 * biases).collect());
    let network =
        Network::Symmetric(SymmetricNetwork::new(shape, 8, transformer, heads).expect("a network"));

    let mut layout = Layout::default();
    layout.terms = vec![Term::Moves];
    let weights = Weights::new(Phases::interpolated(61, &[], false), vec![7]).expect("weights");
    Model::new(layout, weights).and_then(|linear| linear.with_network(network)).expect("a model")
}

/// The golden file with a change to its header and fewer weights, and the checksum made right again.
fn resealed(from: &str, to: &str, cut: usize) -> Vec<u8> {
    let (header, weights) =
        FORMAT.open(GOLDEN).and_then(|file| file.split_header()).expect("golden");
    let header = String::from_utf8_lossy(header).replacen(from, to, 1);
    let weights = &weights[..weights.len() - cut];
    FORMAT.seal(&[&(header.len() as u32).to_le_bytes(), header.as_bytes(), weights])
}

#[test]
fn a_stored_network_opens_whole_and_adds_its_score_to_the_linear_parts() {
    let golden = Model::<Patterns>::from_bytes(GOLDEN).unwrap();
    assert!(golden.to_bytes() == small_model().to_bytes());

    let mut game = Othello::start();
    ["f5", "d6", "c3"].iter().for_each(|mv| _ = game.play(mv.parse().unwrap()));
    assert_eq!(golden.linear_part().evaluator().evaluate(&game).points(), 28);
    assert_eq!(golden.evaluator().evaluate(&game).points(), -156);
}

#[test]
fn a_network_that_does_not_fit_its_header_is_refused() {
    let refusal = |from, to, cut| {
        Model::<Patterns>::from_bytes(&resealed(from, to, cut)).err().unwrap().to_string()
    };
    assert!(refusal("", "", 4).contains("too few weights"));
    assert!(refusal("c3 d4 e5", "c3 d4", 0).contains("not those of its inputs"));
    assert!(refusal("\"width\":32", "\"width\":0", 0).contains("multiple of 32"));
    assert!(refusal("\"width\":32", "\"width\":64", 0).contains("too few weights"));
    assert!(refusal("\"head\":[16]", "\"head\":[]", 0).contains("its features need"));
    assert!(refusal("\"kind\":\"network\"", "\"kind\":\"linear\"", 0).contains("disagree"));
}

proptest! {
    #[test]
    fn no_number_in_the_header_panics_the_loader_or_the_evaluator(
        key in r#""(width|gain|views)":|"head":\[|\[16\],"phases":\["#,
        digits in "-?[0-9]{0,20},?",
    ) {
        if let Ok(model) = Model::<Patterns>::from_bytes(&resealed(&key, &format!("{key}{digits}"), 0)) {
            prop_assert!(model.evaluator().evaluate(&Othello::start()) < Othello::score(64));
        }
    }
}
