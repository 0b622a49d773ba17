use std::time::Duration;

use kifuforge_dataset::{Dataset, Ingester, Summary, game_of_head};
use kifuforge_game::conformance::random_game;
use kifuforge_game::{Comment, Date, Label, Record, Recorder, Score, Side, Verdict};
use kifuforge_othello::Othello;
use kifuforge_store::Format;
use kifuforge_tictactoe::TicTacToe;
use proptest::prelude::*;

use crate::game;

const GOLDEN: &[u8] = include_bytes!("version-1.kfd");

/// A game that uses every part of the format.
fn annotated() -> Record<Othello> {
    let mut recorder = Recorder::new(game("f5").end());
    let turn = recorder.play("d6".parse().unwrap()).unwrap();
    (turn.dealt, turn.advice) = (true, "f6".parse().ok());
    turn.label = Some(Label::Estimate(Score::new(-77)));
    let turn = recorder.play("c3".parse().unwrap()).unwrap();
    (turn.label, turn.time) =
        (Some(Label::Exact(Score::new(256))), Some(Duration::from_millis(1500)));
    let mut record = recorder.finish(Some(Verdict::Win(Side::White)));
    record.solutions.push(("f4".parse().unwrap(), Score::new(-512)));
    (record.info.black.name, record.info.white.rating) = (Some("先手".into()), Some(1500.5));
    (record.info.event, record.info.date) = (Some("Club".into()), Date::new(2001, Some(2), None));
    record.info.comments.push(Comment::new(1, "bold"));
    record.info.tags.push(("Round".into(), "3".into()));
    record
}

fn sample() -> Dataset<Othello> {
    let mut dataset = Dataset::new();
    dataset.origin = Some("a test".into());
    for (source, record) in [("one", annotated()), ("two", game("f5 d6 c3"))] {
        dataset.set_source(source);
        dataset.push(&record);
    }
    dataset
}

#[test]
fn the_first_format_version_still_opens_with_all_it_holds() {
    let dataset = Dataset::<Othello>::from_bytes(GOLDEN).unwrap();
    assert!(dataset.records().eq([annotated(), game("f5 d6 c3")]));
    assert_eq!((dataset.sources(), dataset.positions()), (vec!["one", "two"], 5));
    assert_eq!(dataset.origin.as_deref(), Some("a test"));
}

#[test]
fn a_saved_dataset_loads_for_its_own_game_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.kfd");
    sample().save(&path).unwrap();
    assert_eq!(Dataset::<Othello>::load(&path).unwrap().digest(), sample().digest());
    let error = Dataset::<TicTacToe>::load(&path).unwrap_err().to_string();
    assert!(error.ends_with("my.kfd: it is for othello, not for tictactoe"));
    assert_eq!(game_of_head(&GOLDEN[..64]).as_deref(), Some("othello"));
}

#[test]
fn a_labelled_game_takes_about_three_bytes_a_turn() {
    let mut record = random_game::<Othello>(1);
    record.turns_mut().for_each(|turn| turn.label = Some(Label::Estimate(Score::POINT)));
    let dataset: Dataset<_> = std::iter::repeat_n(record.clone(), 100).collect();
    assert!(dataset.to_bytes().len() < 100 * (3 * record.turns().len() + 16));
}

#[test]
fn appended_parts_equal_the_whole() {
    let mut parts: Dataset<Othello> = (0..3).map(random_game).collect();
    parts.append((3..5).map(random_game).collect());
    assert_eq!(parts.digest(), (0..5).map(random_game).collect::<Dataset<Othello>>().digest());
}

#[test]
fn mirror_images_are_duplicates_and_the_first_keeps_its_source() {
    let mut ingester = Ingester::new();
    ingester.set_source("first");
    let is_new =
        ["e6 f4 c3", "d3 c5 f6", "c4 e3 f6", "f5 d6"].map(|moves| ingester.add(game(moves)));
    ingester.add_dataset(sample());
    assert_eq!((is_new, ingester.duplicates()), ([true, false, false, true], 3));
    let dataset = ingester.finish();
    assert_eq!((dataset.sources(), dataset.positions()), (vec!["first", "one"], 7));
    assert_eq!(dataset.record(2), annotated());
}

#[test]
fn a_scored_position_is_ingested_as_its_best_move() {
    let mut position = Recorder::new(game("f5").end()).finish(None);
    let scored = |mv: &str, discs| (mv.parse().unwrap(), Othello::score(discs));
    position.solutions = vec![scored("f4", -6), scored("d6", 2)];
    let mut ingester = Ingester::<Othello>::new();
    ingester.add(position);
    let turn = ingester.finish().record(0).turns()[0];
    assert_eq!((turn.played(), turn.label.unwrap().score()), scored("d6", 2));
}

proptest! {
    #[test]
    fn forged_content_is_refused_or_usable(place: prop::sample::Index, byte: u8) {
        let mut payload = GOLDEN[20..GOLDEN.len() - 32].to_vec();
        *place.get_mut(&mut payload) = byte;
        let file = Format::new("dataset", *b"KIFUDATA", 1).seal(&[&payload]);
        if let Ok(dataset) = Dataset::<Othello>::from_bytes(file) {
            prop_assert_eq!(Summary::of(&dataset).games, 2);
        }
    }
}
