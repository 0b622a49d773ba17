use std::path::Path;
use std::sync::LazyLock;

use kifuforge_dataset::Dataset;
use kifuforge_game::{PhaseWeights, Stop};
use kifuforge_learn::{Recipe, TrainError, Trained, Training};
use kifuforge_model::{Model, Phases, Weights};
use kifuforge_othello::{Layout, Patterns};

use crate::support::{GAMES, checksum, on_threads, recipe, solver, stored_games};

fn training(recipe: &Recipe<Layout>) -> Training<'_, Patterns> {
    let mut training = Training::new(&GAMES, recipe);
    training.solver = &solver;
    training
}

fn train(changes: &str) -> Result<Trained<Patterns>, TrainError> {
    training(&recipe(changes)).run(&mut |_| {})
}

static PLAIN: LazyLock<Trained<Patterns>> = LazyLock::new(|| on_threads(1, || train("").unwrap()));

fn agreement(trained: &Trained<Patterns>) -> f64 {
    trained.model.provenance.metrics["agreement"]
}

/// Runs until the share `at` is done, and leaves a checkpoint.
fn interrupt(mut training: Training<Patterns>, at: f64) {
    let stop = Stop::default();
    training.stop = stop.clone();
    let outcome = training.run(&mut |progress| _ = (progress.done >= at).then(|| stop.request()));
    assert!(matches!(outcome, Err(TrainError::Interrupted)));
}

#[test]
fn training_learns_the_teachers_moves_and_the_games_results() {
    let [first, .., last] = &PLAIN.metrics.points[..] else { panic!("too few points") };
    assert!(last.validation.loss < first.validation.loss);
    assert!(last.validation.value_error < first.validation.value_error);
    assert!(agreement(&PLAIN) > 0.45, "{}", agreement(&PLAIN));
    assert!(last.phases.len() == 6 && !PLAIN.model.margins.is_empty());
}

#[test]
fn bonanzas_loss_learns_too() {
    let trained = train("[comparison]\nloss = 'sigmoid'\nalternatives = 4").unwrap();
    assert!(agreement(&trained) > 0.4, "{}", agreement(&trained));
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_number_of_threads() {
    for threads in [2, 5] {
        assert!(
            on_threads(threads, || train("").unwrap()).model.to_bytes() == PLAIN.model.to_bytes()
        );
    }
    let recipe = recipe("");
    let mut other = training(&recipe);
    other.seed = 1;
    assert!(other.run(&mut |_| {}).unwrap().model.weights() != PLAIN.model.weights());
}

#[test]
fn the_weights_are_those_that_release_0_1_0_trained() {
    let (games, recipe) = (stored_games(), recipe("[comparison]\nsampling = 1.0"));
    let mut training = Training::<Patterns>::new(&games, &recipe);
    training.solver = &solver;
    assert_eq!(checksum(training.run(&mut |_| {}).unwrap().model.weights()), -731_074_433);
}

#[test]
fn a_resumed_run_equals_an_unbroken_one() {
    let (folder, recipe) = (tempfile::tempdir().unwrap(), recipe(""));
    let path = folder.path().join("my.kfc");
    let resumable = || {
        let mut training = training(&recipe);
        training.checkpoint = Some(&path);
        training
    };
    on_threads(2, || interrupt(resumable(), 0.2));
    on_threads(1, || interrupt(resumable(), 0.6));
    let mut rounds = Vec::new();
    let resumed = resumable().run(&mut |progress| rounds.push(progress.done)).unwrap();
    assert!(rounds[0] > 0.6);
    assert!(resumed.model.to_bytes() == PLAIN.model.to_bytes());
    assert_eq!(resumed.metrics, PLAIN.metrics);

    let mut other = resumable();
    other.seed = 1;
    assert!(matches!(other.run(&mut |_| {}), Err(TrainError::ForeignCheckpoint(_))));
}

#[test]
fn a_checkpoint_of_version_1_is_resumed() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let games = Dataset::load(&fixtures.join("games.kfd")).unwrap();
    let recipe = recipe("[features]\nterms = ['moves', 'stable']");
    let mut training = Training::<Patterns>::new(&games, &recipe);
    let unbroken = training.run(&mut |_| {}).unwrap();

    let golden = fixtures.join("version-1.kfc");
    training.checkpoint = Some(&golden);
    let mut rounds = Vec::new();
    let resumed = training.run(&mut |progress| rounds.push(progress.done)).unwrap();
    assert!(rounds[0] > 0.5);
    assert_eq!(resumed.model.weights(), unbroken.model.weights());
}

#[test]
fn a_run_that_diverges_stops_and_says_so() {
    for rate in [30, 5000] {
        let error = train(&format!("[optimiser]\nrate = {rate}")).err().unwrap();
        assert!(error.to_string().contains("diverged"), "{error}");
    }
}

#[test]
fn a_weight_that_overflows_the_gradients_is_seen_to_diverge() {
    for weight in ["1e20", "3e38"] {
        let outcome = train(&format!("[teachers]\nweights = {{ selfplay = {weight} }}"));
        assert!(matches!(outcome, Err(TrainError::Diverged { .. })), "{weight}");
    }
}

#[test]
fn a_large_weight_is_counted_in_full_in_the_training_loss() {
    let loss = |trained: &Trained<Patterns>| trained.metrics.points.last().unwrap().training_loss;
    let heavy = train("[teachers]\nweights = { selfplay = 1e6 }\n[optimiser]\ndamping = 1e9");
    assert!((0.5..3.0).contains(&(loss(&heavy.unwrap()) / loss(&PLAIN) / 1e6)));
}

#[test]
fn a_tiny_window_does_not_flatter_a_useless_model() {
    let measured = |window: f64| {
        let changes = format!("[comparison]\nwindow = {window:?}\n[optimiser]\nrate = 1e-9");
        let trained = train(&changes).unwrap();
        assert!(trained.model.weights().values().iter().all(|&weight| weight == 0));
        (agreement(&trained), trained.model.provenance.metrics["loss"])
    };
    let (tiny, whole) = (measured(0.001), measured(0.0));
    assert!(tiny.0 == whole.0 && (tiny.1 - whole.1).abs() < 0.01, "{tiny:?} {whole:?}");
    assert!(tiny.0 < 0.35);
}

#[test]
fn repeated_games_are_validated_once() {
    let games: Dataset<_> = (0..400).map(|game| GAMES.record(game % 10)).collect();
    let trained = Training::<Patterns>::new(&games, &recipe("")).run(&mut |_| {}).unwrap();
    assert_eq!(trained.repeated_games, 390);
    assert!((1..60).contains(&trained.metrics.points.last().unwrap().validation.positions));
    assert!(agreement(&trained) < 0.7, "{}", agreement(&trained));
}

#[test]
fn a_model_without_a_value_term_has_no_value_error() {
    let trained = train("[value]\nweight = 0").unwrap();
    assert!(trained.metrics.points.iter().all(|point| point.validation.value_error.is_none()));
    assert!(!trained.model.provenance.metrics.contains_key("value_error"));
}

#[test]
fn a_recipe_that_uses_nothing_is_an_error() {
    let outcome = train("[comparison]\nweight = 0\n[value]\nweight = 0");
    assert!(matches!(outcome, Err(TrainError::NothingToLearn)));
}

/// Fine-tunes `init` with a recipe that has other features.
fn fine_tune(init: &Model<Patterns>, share_of_rate: f64) -> Trained<Patterns> {
    let changes =
        format!("[features]\nterms = ['bias']\n[optimiser]\nfine-tuning = {share_of_rate:?}");
    let recipe = recipe(&changes);
    let mut training = training(&recipe);
    training.init = Some(init);
    training.run(&mut |_| {}).unwrap()
}

#[test]
fn fine_tuning_starts_from_the_model_and_improves_it() {
    assert!(fine_tune(&PLAIN.model, 0.0).model.weights() == PLAIN.model.weights());
    let tuned = fine_tune(&PLAIN.model, 0.5);
    assert!(tuned.model.provenance.metrics["loss"] < PLAIN.model.provenance.metrics["loss"]);
    assert_eq!(tuned.model.provenance.init, Some(PLAIN.model.digest()));
}

#[test]
fn a_fine_tuned_model_keeps_its_own_knots() {
    let recipe = recipe("[phases]\nknots = [5, 55]");
    let mut training = training(&recipe);
    training.init = Some(&PLAIN.model);
    let tuned = training.run(&mut |_| {}).unwrap().model;
    assert_eq!(tuned.weights().phases(), PLAIN.model.weights().phases());
}

#[test]
fn a_model_with_a_table_for_each_ply_is_fine_tuned_by_a_correction() {
    let tables = (0..61).flat_map(|ply| PLAIN.model.weights().in_phase(ply)).collect();
    let by_ply =
        PLAIN.model.with_weights(Weights::new(Phases::separate(61), tables).unwrap()).unwrap();
    let (corrected, direct) = (fine_tune(&by_ply, 0.5), fine_tune(&PLAIN.model, 0.5));
    assert_eq!(corrected.model.weights().phases(), by_ply.weights().phases());
    let loss = |trained: &Trained<Patterns>| trained.model.provenance.metrics["loss"];
    assert!(loss(&corrected) < loss(&PLAIN) && (loss(&corrected) - loss(&direct)).abs() < 0.01);
}
