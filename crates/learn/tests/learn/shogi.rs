//! The learner in shogi, with its priors, shared weights, quiescence leaves and mates.

use std::sync::LazyLock;

use kifuforge_dataset::Dataset;
use kifuforge_game::{Evaluator, FeatureSet, Game, Label, Record, Stop, Tactics};
use kifuforge_learn::{Recipe, TrainError, Trained, Training};
use kifuforge_model::Model;
use kifuforge_shogi::{Layout, Material, Pairs, Shogi};

use crate::support::{checksum, on_threads, stored_games};

const RECIPE: &str = r#"
[features]
relations = ["king-piece", "piece-piece"]
[comparison]
temperature = 1.2
window = 8.0
sampling = 1.0
[value]
weight = 0.02
clamp = 3.0
lambda = 0.5
[optimiser]
epochs = 2
rate = 0.1
batch = 256
refresh = 100000
thinning = 0.7
[validation]
share = 0.25
"#;

static GAMES: LazyLock<Dataset<Shogi>> = LazyLock::new(stored_games);
static PLAIN: LazyLock<Trained<Pairs>> = LazyLock::new(|| on_threads(1, || train(&GAMES, "")));

fn recipe(changes: &str) -> Recipe<Layout> {
    Recipe::parse::<Pairs>(changes, &[("default", RECIPE)]).unwrap()
}

fn train(games: &Dataset<Shogi>, changes: &str) -> Trained<Pairs> {
    Training::new(games, &recipe(changes)).run(&mut |_| {}).unwrap()
}

/// How often the teacher's move has the best static score.
fn agreement(evaluator: &impl Evaluator<Shogi>) -> f64 {
    let mut agreed = 0;
    for record in GAMES.records() {
        record.replay(|game, turn| {
            let reply = |&mv: &_| {
                let mut next = Shogi::from_position(game.position());
                next.play(mv);
                evaluator.evaluate(&next)
            };
            agreed += u32::from(game.moves().min_by_key(reply) == turn.taught());
        });
    }
    f64::from(agreed) / GAMES.positions() as f64
}

#[test]
fn the_weights_are_those_that_release_0_1_0_trained() {
    assert_eq!(checksum(PLAIN.model.weights()), -17_628_574_820);
}

#[test]
fn training_fits_the_teachers_moves_better_than_material_does() {
    let (trained, material) = (agreement(&PLAIN.model.evaluator()), agreement(&Material));
    assert!(trained > material + 0.05, "{trained} {material}");
}

#[test]
fn training_starts_from_the_values_of_the_pieces() {
    let model: Model<Pairs> = train(&GAMES, "[features]\n[optimiser]\nrate = 1e-9").model;
    let priors = (0..model.features().entries()).map(|entry| model.features().prior(entry) as i16);
    assert!(priors.eq(model.weights().values().iter().copied()));
    let evaluator = model.evaluator();
    GAMES.record(0).replay(|game, _| assert_eq!(evaluator.evaluate(game), Material.evaluate(game)));
}

#[test]
fn a_run_that_is_resumed_on_other_threads_equals_an_unbroken_one() {
    let (folder, recipe, stop) = (tempfile::tempdir().unwrap(), recipe(""), Stop::default());
    let path = folder.path().join("my.kfc");
    let mut training = Training::<Pairs>::new(&GAMES, &recipe);
    (training.checkpoint, training.stop) = (Some(&*path), stop.clone());
    let stopped = training.run(&mut |progress| _ = (progress.done > 0.4).then(|| stop.request()));
    assert!(matches!(stopped, Err(TrainError::Interrupted)));
    training.stop = Stop::default();
    let resumed = on_threads(3, || training.run(&mut |progress| assert!(progress.done > 0.4)));
    assert!(resumed.unwrap().model.to_bytes() == PLAIN.model.to_bytes());
}

#[test]
fn the_value_error_of_a_game_without_a_margin_is_from_each_positions_own_score() {
    let games = GAMES.records().map(labelled_by_material).collect();
    let trained = train(&games, "[features]\n[optimiser]\nepochs = 1\nrate = 1e-9");
    assert_eq!(trained.model.provenance.metrics["value_error"], 0.0);
}

const NNUE: &str = r#"
extends = "default"
[features]
material = false
[network]
inputs = [{ kind = "pieces" }]
width = 32
head = [32, 32]
nnue = { divisor = 16, scale = 90 }
mirror = true
row-rate = 0.05
head-rate = 0.05
[comparison]
weight = 0.0
[value]
weight = 0.125
lambda = 0.0
quiet = true
[optimiser]
epochs = 40
decay = 0.0
thinning = 0.0
[validation]
share = 0.0
"#;

fn labelled_by_material(mut record: Record<Shogi>) -> Record<Shogi> {
    let mut scores = Vec::new();
    record.replay(|game, _| scores.push(Material.evaluate(game)));
    for (turn, score) in record.turns_mut().zip(scores) {
        (turn.label, turn.dealt, turn.advice) = (Some(Label::Estimate(score)), false, None);
    }
    record
}

/// The root mean square of what `model` scores above the material, in pawns.
fn error(model: &Model<Pairs>) -> f32 {
    let (evaluator, mut squares) = (model.evaluator(), 0.0);
    for record in GAMES.records() {
        record.replay(|game, _| {
            squares += Shogi::UNIT.of(evaluator.evaluate(game) - Material.evaluate(game)).powi(2);
        });
    }
    (squares / GAMES.positions() as f32).sqrt()
}

#[test]
fn an_nnue_learns_material_and_resumes_on_other_threads_to_the_same_bytes() {
    let games = GAMES.records().map(labelled_by_material).collect();
    let unbroken = on_threads(1, || train(&games, NNUE)).model;
    let untrained = train(&games, &NNUE.replace("epochs = 40", "epochs = 1\nrate = 1e-9")).model;
    assert!(
        error(&unbroken) < 0.4 * error(&untrained),
        "{} {}",
        error(&unbroken),
        error(&untrained)
    );

    let (folder, recipe, stop) = (tempfile::tempdir().unwrap(), recipe(NNUE), Stop::default());
    let path = folder.path().join("my.kfc");
    let mut training = Training::<Pairs>::new(&games, &recipe);
    (training.checkpoint, training.stop) = (Some(&*path), stop.clone());
    let stopped = training.run(&mut |progress| _ = (progress.done > 0.4).then(|| stop.request()));
    assert!(matches!(stopped, Err(TrainError::Interrupted)));
    training.stop = Stop::default();
    let resumed = on_threads(3, || training.run(&mut |progress| assert!(progress.done > 0.4)));
    assert!(resumed.unwrap().model.to_bytes() == unbroken.to_bytes());
}

#[test]
fn a_quiet_value_term_leaves_out_checks_and_captures() {
    let games: Dataset<Shogi> = GAMES.records().map(labelled_by_material).collect();
    let mut quiet = 0;
    for record in games.records() {
        record.replay(|game, turn| {
            let mv = turn.played();
            quiet += u64::from(!game.in_check() && !mv.promotes() && game.on(mv.to()).is_none());
        });
    }
    let changes = "[comparison]\nweight = 0.0\n[value]\nquiet = true\n\
                   [optimiser]\nepochs = 1\nthinning = 0.0\n[validation]\nshare = 0.0";
    assert!(quiet < games.positions() as u64 * 9 / 10);
    assert_eq!(train(&games, changes).positions, quiet);
}
