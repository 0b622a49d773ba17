use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kifuforge_arena::{ArenaError, Champions, Entrant, Gate, LockedChampions, MatchOptions};
use kifuforge_arena::{Openings, Ruling, Shipment, Sprt};
use kifuforge_model::{Model, Phases, Weights};
use kifuforge_othello::{Layout, Othello, Patterns, Term};
use kifuforge_search::{Limits, Searcher};

const WEAK: [i16; 2] = [-60, -400];
const FAIR: [i16; 2] = [0, 0];
const STRONG: [i16; 2] = [60, 400];

/// A model with these weights for mobility and for stable discs.
fn model(weights: [i16; 2]) -> Model<Patterns> {
    let mut layout = Layout::default();
    layout.terms = vec![Term::Moves, Term::Stable];
    let weights = Weights::new(Phases::interpolated(61, &[0], false), weights.into());
    Model::new(layout, weights.unwrap()).unwrap()
}

fn seat(model: &Model<Patterns>) -> Entrant<Othello> {
    let evaluator = Arc::new(model.evaluator());
    let entrant = Entrant::engine("", move || Box::new(Searcher::new(evaluator.clone())));
    entrant.with_limits(Limits::depth(1))
}

fn lock(root: &Path) -> LockedChampions {
    Champions::new(root, "othello").lock(|| {}).unwrap()
}

fn offer_with(root: &Path, weights: [i16; 2], change: fn(&mut MatchOptions)) -> Shipment {
    let (mut options, openings) = (MatchOptions::games(400), Openings::random(200, 6, 0));
    options.sprt = Sprt::new(0.0, 50.0).ok();
    change(&mut options);
    let gate = Gate::new(seat, &openings, options).unwrap().with_notes(vec!["Made up.".into()]);
    gate.offer(&model(weights), &lock(root), |_| {}).unwrap()
}

fn offer(root: &Path, weights: [i16; 2]) -> Shipment {
    offer_with(root, weights, |_| {})
}

fn champion(root: &Path) -> PathBuf {
    Champions::new(root, "othello").current().unwrap().unwrap()
}

#[test]
fn only_the_first_model_and_proven_ones_are_shipped() {
    let folder = tempfile::tempdir().unwrap();
    let root = &folder.path().join("new/models");
    let first = offer(root, FAIR);
    assert_eq!(first.ruling, Ruling::First);
    assert_eq!(offer(root, FAIR).ruling, Ruling::AlreadyChampion);
    assert_eq!(offer(root, WEAK).ruling, Ruling::Failed);
    assert_eq!(offer_with(root, STRONG, |options| options.games = 4).ruling, Ruling::Undecided);
    let stopped = offer_with(root, STRONG, |options| options.stop.request());
    assert_eq!((stopped.ruling, champion(root)), (Ruling::Interrupted, first.champion.clone()));

    assert_eq!(offer(root, STRONG).ruling, Ruling::Passed);
    let name = format!("othello/othello-{}.kfm", model(STRONG).digest().short());
    assert_eq!(champion(root), root.join(name));
    assert_eq!(fs::read(champion(root)).unwrap(), model(STRONG).to_bytes());
    assert_eq!(champion(&root.join("othello")), champion(root));
    assert!(first.champion.is_file());

    let card = fs::read_to_string(champion(root).with_extension("md")).unwrap();
    for part in ["Made up.", "## Recipe", "| SPRT | passed", &model(FAIR).digest().short()] {
        assert!(card.contains(part), "{card}");
    }
}

#[test]
fn rollbacks_walk_back_through_the_champions() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let [weak, fair, _] = [WEAK, FAIR, STRONG].map(|weights| offer(root, weights).champion);
    assert_eq!(lock(root).roll_back::<Patterns>().unwrap(), fair);
    offer(root, STRONG);
    for earlier in [fair, weak] {
        lock(root).roll_back::<Patterns>().unwrap();
        assert_eq!(champion(root), earlier);
    }
    assert!(matches!(lock(root).roll_back::<Patterns>(), Err(ArenaError::NoEarlierChampion(_))));
}

#[test]
fn a_kill_between_the_history_and_the_pointer_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (root, pointer) = (folder.path(), folder.path().join("othello/champion"));
    let [weak, _] = [WEAK, FAIR].map(|weights| offer(root, weights).champion);
    let before = fs::read(&pointer).unwrap();
    offer(root, STRONG);
    fs::write(&pointer, before).unwrap();
    assert_eq!(lock(root).roll_back::<Patterns>().unwrap(), weak);
}

#[test]
fn a_damaged_model_or_pointer_is_never_followed() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let [weak, strong] = [WEAK, STRONG].map(|weights| offer(root, weights).champion);
    fs::write(weak, "").unwrap();
    assert!(lock(root).roll_back::<Patterns>().unwrap_err().to_string().contains("cut short"));
    assert_eq!(champion(root), strong);

    for text in ["", "../elsewhere.kfm", "a.kfm\nb.kfm"] {
        fs::write(root.join("othello/champion"), text).unwrap();
        assert!(Champions::new(root, "othello").current().is_err(), "{text}");
    }
}

#[test]
fn a_second_lock_waits_for_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Some(lock(folder.path()));
    Champions::new(folder.path(), "othello").lock(|| first = None).unwrap();
    assert!(first.is_none());
}
