//! The model file: what it keeps, and what it refuses.

use kifuforge_game::{Evaluator, FeatureSet, Game, Margins};
use kifuforge_model::{FormatError, Model, Phases, Weights};
use kifuforge_othello::{Layout, Othello, Pattern, Patterns, Term};
use kifuforge_store::Format;
use proptest::prelude::*;

/// Written by format version 1. Every later release must open it and score with it alike.
const GOLDEN: &[u8] = include_bytes!("fixtures/version-1.kfm");
const FORMAT: Format = Format::new("model", *b"KIFUMODL", 1);

fn small_model() -> Model<Patterns> {
    let mut layout = Layout::default();
    layout.patterns = vec![Pattern::new("diagonal", "c3 d4 e5 f6").expect("a pattern")];
    layout.terms = vec![Term::Moves, Term::Bias];
    let entries = Patterns::new(&layout).expect("a layout").entries() as i16;
    let values = (0..3 * entries).map(|n| n * 37 % 101 - 50).collect();
    let weights = Weights::new(Phases::interpolated(61, &[0, 20], true), values).expect("weights");
    let mut model = Model::new(layout, weights).expect("a model");
    model.margins = Margins::new(vec![vec![300, 400]]);
    model.provenance.metrics.insert("agreement".into(), 0.1 + 0.2);
    model
}

/// The golden file with a change to its header, and the checksum made right again.
fn resealed(from: &str, to: &str) -> Vec<u8> {
    let (header, weights) =
        FORMAT.open(GOLDEN).and_then(|file| file.split_header()).expect("golden");
    let header = String::from_utf8_lossy(header).replacen(from, to, 1);
    FORMAT.seal(&[&(header.len() as u32).to_le_bytes(), header.as_bytes(), weights])
}

fn refusal(file: &[u8]) -> String {
    Model::<Patterns>::from_bytes(file).err().expect("a refusal").to_string()
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let (golden, made) = (Model::<Patterns>::from_bytes(GOLDEN).unwrap(), small_model());
    assert_eq!((golden.layout(), golden.weights()), (made.layout(), made.weights()));
    assert_eq!((&golden.margins, &golden.provenance), (&made.margins, &made.provenance));

    let mut game = Othello::start();
    ["f5", "d6", "c3"].iter().for_each(|mv| _ = game.play(mv.parse().unwrap()));
    assert_eq!(golden.evaluator().evaluate(&game).points(), -201);
}

#[test]
fn a_saved_model_loads_with_the_same_bytes_and_identity() {
    let (folder, model) = (tempfile::tempdir().unwrap(), small_model());
    let path = folder.path().join("my.kfm");
    model.save(&path).unwrap();
    let file = std::fs::read(&path).unwrap();
    assert_eq!(Model::<Patterns>::load(&path).unwrap().to_bytes(), file);
    assert!(file.ends_with(model.digest().as_bytes()));
}

#[test]
fn a_cut_altered_or_newer_file_is_refused_with_the_failed_check() {
    assert!(refusal(&GOLDEN[..GOLDEN.len() - 1]).contains("cut short"));
    let changed = |place: usize| {
        let mut file = GOLDEN.to_vec();
        file[place] += 1;
        file
    };
    assert!(refusal(&changed(100)).contains("checksum"));
    assert!(refusal(&changed(8)).contains("version is 2, newer"));
    assert!(refusal(&changed(0)).contains("not a kifuforge model"));
    assert!(refusal(&resealed("linear", "forest")).contains("no model of the kind \"forest\""));
}

#[test]
fn a_model_for_another_game_is_refused_by_name() {
    let error = Model::<kifuforge_tictactoe::Patterns>::from_bytes(GOLDEN).err().unwrap();
    assert_eq!(error, FormatError::OtherGame { found: "othello".into(), expected: "tictactoe" });
}

#[test]
fn weights_that_do_not_fit_the_header_are_refused() {
    assert!(refusal(&resealed("c3 d4 e5 f6", "c3 d4 e5")).contains("its features need"));
    assert!(refusal(&resealed("[[[0,256]", "[[[9,256]")).contains("columns"));
    assert!(refusal(&resealed("[[[0,256]", "[[[0,32767]")).contains("mixes too much"));
}

proptest! {
    #[test]
    fn no_header_panics_the_loader_or_the_evaluator(from in "[0-9a-h,\\[]", to in "[-0-9a-h,\\[\\]]{0,6}") {
        if let Ok(model) = Model::<Patterns>::from_bytes(&resealed(&from, &to)) {
            prop_assert!(model.evaluator().evaluate(&Othello::start()) < Othello::score(64));
        }
    }
}
