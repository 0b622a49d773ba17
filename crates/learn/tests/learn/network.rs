use std::sync::LazyLock;

use kifuforge_dataset::Dataset;
use kifuforge_game::{Evaluator, Game, Record, Recorder, Stop, Verdict};
use kifuforge_learn::{Recipe, TrainError, Trained, Training};
use kifuforge_model::Model;
use kifuforge_othello::{Layout, Othello, Patterns};

use crate::support::{GAMES, SMALL, on_threads, solver};

const NETWORK: &str = r#"
extends = "default"
[features]
[network]
width = 32
phases = [20, 40]
inputs = [
    { name = "edge", kind = "discs", squares = "a1 b1 c1 d1 e1 f1" },
    { name = "corner", kind = "discs", squares = "a1 b1 a2 b2 c2 c3" },
    { name = "side", kind = "discs", squares = "c2 d2 c3 d3 e3 d4" },
    { kind = "moves", squares = "a1 b1 c1 b2" },
    { kind = "quadrant" },
    { kind = "ply" },
]
[comparison]
depths = [0]
[optimiser]
rate = 1.0
"#;

fn parsed(changes: &str) -> Result<Recipe<Layout>, String> {
    let built_in = [("default", SMALL), ("network", NETWORK)];
    Recipe::parse::<Patterns>(changes, &built_in).map_err(|error| error.to_string())
}

fn train(changes: &str, init: Option<&Model<Patterns>>) -> Result<Trained<Patterns>, TrainError> {
    let recipe = parsed(changes).unwrap();
    let mut training = Training::new(&GAMES, &recipe);
    (training.solver, training.init) = (&solver, init);
    training.run(&mut |_| {})
}

static PLAIN: LazyLock<Trained<Patterns>> =
    LazyLock::new(|| on_threads(1, || train("[network]", None).unwrap()));

fn metric(model: &Model<Patterns>, name: &str) -> f64 {
    model.provenance.metrics[name]
}

/// The most by which two models' scores differ in one game, in points.
fn distance(models: [&Model<Patterns>; 2]) -> i32 {
    let ([one, other], mut most) = (models.map(Model::evaluator), 0);
    GAMES.record(0).replay(|game, _| {
        most = most.max((one.evaluate(game) - other.evaluate(game)).points().abs());
    });
    most
}

#[test]
fn a_network_learns_the_teachers_moves_and_the_games_results() {
    let [first, .., last] = &PLAIN.metrics.points[..] else { panic!("too few points") };
    assert!(last.validation.loss < first.validation.loss);
    assert!(last.validation.value_error < first.validation.value_error);
    assert!(metric(&PLAIN.model, "agreement") > 0.45, "{:?}", PLAIN.model.provenance.metrics);
    assert!(PLAIN.model.weights().entries() == 0 && !PLAIN.model.margins.is_empty());
    let ply = PLAIN.metrics.coverage.last().unwrap();
    assert!(ply.table == "ply" && ply.touched > 50);
}

#[test]
fn a_network_has_the_same_bytes_on_any_number_of_threads() {
    for threads in [2, 5] {
        let trained = on_threads(threads, || train("[network]", None).unwrap());
        assert!(trained.model.to_bytes() == PLAIN.model.to_bytes());
    }
}

#[test]
fn a_resumed_network_equals_an_unbroken_one() {
    let (folder, recipe) = (tempfile::tempdir().unwrap(), parsed("[network]").unwrap());
    let path = folder.path().join("my.kfc");
    let run_until = |end: f64| {
        let (mut training, stop) = (Training::<Patterns>::new(&GAMES, &recipe), Stop::default());
        (training.solver, training.checkpoint, training.stop) =
            (&solver, Some(&*path), stop.clone());
        let mut first = None;
        let outcome = training.run(&mut |progress| {
            first = first.or(Some(progress.done));
            (progress.done >= end).then(|| stop.request());
        });
        (first.unwrap(), outcome)
    };
    assert!(matches!(run_until(0.5).1, Err(TrainError::Interrupted)));
    let (first, resumed) = run_until(2.0);
    assert!(first > 0.5 && resumed.unwrap().model.to_bytes() == PLAIN.model.to_bytes());
}

#[test]
fn a_network_that_starts_from_a_linear_model_keeps_it_and_learns_a_correction() {
    let linear = train("", None).unwrap().model;
    let idle = train("[network]\nrow-rate = 0.0\nhead-rate = 0.0", Some(&linear)).unwrap().model;
    assert!(distance([&idle, &linear]) <= 16, "{}", distance([&idle, &linear]));

    let corrected = train("[network]", Some(&linear)).unwrap().model;
    assert_eq!(corrected.weights(), linear.weights());
    assert!(metric(&corrected, "loss") < metric(&linear, "loss"));
    let reopened = Model::<Patterns>::from_bytes(&corrected.to_bytes()).unwrap();
    assert_eq!(distance([&reopened, &corrected]), 0);

    // Its own recipe has both features and a network, and so needs the same start.
    let recipe = corrected.provenance.recipe.as_deref().unwrap();
    assert!(train(recipe, Some(&linear)).unwrap().model.to_bytes() == corrected.to_bytes());
    assert!(matches!(train(recipe, None), Err(TrainError::FeaturesBesideNetwork)));
}

#[test]
fn any_recipe_fine_tunes_a_network_and_keeps_its_shape() {
    let idle = train("[optimiser]\nfine-tuning = 0.0", Some(&PLAIN.model)).unwrap().model;
    assert_eq!(distance([&idle, &PLAIN.model]), 0);
    for recipe in ["", "[network]\nwidth = 64"] {
        let Trained { model, metrics, .. } = train(recipe, Some(&PLAIN.model)).unwrap();
        assert_eq!(model.network().unwrap().shape(), PLAIN.model.network().unwrap().shape());
        assert!(metrics.points[0].training_loss < PLAIN.metrics.points[0].training_loss);
        assert!(distance([&model, &PLAIN.model]) > 0);
    }
}

#[test]
fn results_alone_teach_who_is_likely_to_win() {
    // These games stop early and have no scores, so only their results can teach a value.
    let unfinished = |record: Record<Othello>| {
        let mut recorder = Recorder::<Othello>::default();
        record.moves().take(52).for_each(|mv| _ = recorder.play(mv).unwrap());
        recorder.finish(record.verdict().and_then(|it| it.winner()).map(Verdict::Win))
    };
    let games: Dataset<Othello> = GAMES.records().skip(100).map(unfinished).collect();
    for kind in ["", "[network]"] {
        let chances = "win-probability = { scale = 8.0, result = 1.0 }";
        let text = format!("{kind}\n[comparison]\nweight = 0.0\n[value]\n{chances}");
        let recipe = parsed(&text).unwrap();
        let trained = Training::<Patterns>::new(&games, &recipe).run(&mut |_| {}).unwrap();
        let evaluator = trained.model.evaluator();
        let foresees = |record: &Record<Othello>| {
            let (end, winner) = (record.end(), record.verdict().and_then(|it| it.winner()));
            winner
                .is_some_and(|side| (evaluator.evaluate(&end).points() > 0) == (side == end.side()))
        };
        let right = GAMES.records().take(100).map(unfinished).filter(foresees).count();
        assert!(right > 65, "{kind}: {right}");
    }
}

#[test]
fn a_network_that_cannot_be_is_refused_with_its_line_and_the_cause() {
    let refusal = |keys: &str| parsed(&format!("\n[network]\n{keys}")).unwrap_err();
    assert!(
        refusal("width = 50").starts_with("line 2: `width` is 50, and must be a multiple of 32")
    );
    assert!(refusal("head = [10]").contains("each a multiple of 16"));
    assert!(refusal("phases = [30, 20]").contains("must rise"));
    assert!(refusal("phases = [70]").contains("last phase is 60"));
    assert!(refusal("inputs = []").contains("no `inputs`"));
    assert!(
        refusal("inputs = [{ kind = 'ply' }, { kind = 'quadrant', name = 'ply' }]")
            .contains("two inputs")
    );
    assert!(refusal("widht = 64").starts_with("line 3: unknown field `widht`"));
    let inputs = "inputs = [\n{ kind = 'ply' },\n{ kind = 'discs', squares = 'c9' }]";
    assert!(refusal(inputs).starts_with("line 5: input \"discs\": \"c9\" is no square"));
}

#[test]
fn inputs_are_added_to_the_inherited_ones_or_else_replace_them_with_a_warning() {
    let read = |key: &str| {
        let text = format!("[[network.{key}]]\nkind = 'discs'\nsquares = 'A1, B1,c1'");
        let built_in = [("default", SMALL), ("network", NETWORK)];
        let (recipe, warnings) = Recipe::parse_with_warnings::<Patterns>(&text, &built_in).unwrap();
        (recipe.network(Othello::UNIT).unwrap().inputs, warnings.concat())
    };
    let (inputs, warnings) = read("add-inputs");
    assert_eq!((inputs.len(), inputs[6].squares(), &*warnings), (7, "a1 b1 c1", ""));
    let (inputs, warnings) = read("inputs");
    assert!(inputs.len() == 1 && warnings.starts_with("line 1: this input replaces all 6"));
}
