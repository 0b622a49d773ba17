//! A shogi model with an NNUE: its file, and its scores in a search.

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, Game, NetworkWeights, Score, SparseInput, Tactics};
use kifuforge_model::{Design, Model, Network, Nnue, Phases, Shape, Weights};
use kifuforge_shogi::{Layout, Pairs, Shogi};

/// Every later release must open it and score with it alike.
const GOLDEN: &[u8] = include_bytes!("fixtures/nnue-1.kfm");

fn shape(kinds: &[&str], width: usize) -> Shape {
    let inputs = kinds.iter().map(|kind| SparseInput::new(kind, kind, ""));
    Shape::new(inputs.collect(), width, Design::Nnue { divisor: 16, scale: 90 })
}

fn model_of(network: Nnue) -> Model<Pairs> {
    let mut layout = Layout::default();
    layout.material = false;
    let weights = Weights::new(Phases::separate(1), Vec::new()).expect("weights");
    let empty = Model::new(layout, weights).expect("a model");
    empty.with_network(Network::Nnue(network)).expect("a model")
}

fn model(kinds: &[&str], width: usize) -> Model<Pairs> {
    let mut shape = shape(kinds, width);
    shape.head = vec![32, 8];
    let rows = shape.sparse_inputs::<Pairs>().expect("inputs").rows();
    let numbers = |count: usize| (0..count as i32).map(|n| n * 37 % 101 - 50);
    let (weights, biases) = shape.head_size();
    let transformer = (numbers(rows * width).map(|n| n as i16 / 4), vec![30; width]);
    let head = (numbers(weights).map(|n| n as i8).collect(), numbers(biases).collect());
    model_of(Nnue::new(shape, Shogi::UNIT, transformer, head).expect("a network"))
}

fn from_scratch(model: &Model<Pairs>, game: &Shogi) -> Score {
    let mut rows = Vec::new();
    model.sparse_inputs().expect("inputs").extract(&game.position(), &mut rows);
    model.network().expect("a network").score(&rows, 0)
}

#[test]
fn a_stored_nnue_opens_whole_and_scores_alike() {
    let golden = Model::<Pairs>::from_bytes(GOLDEN).unwrap();
    assert!(golden.to_bytes() == model(&["kings"], 32).to_bytes());
    assert_eq!(golden.evaluator().evaluate(&Shogi::start()).points(), 201);
}

#[test]
fn a_small_nnue_gives_the_score_worked_out_by_hand() {
    let mut shape = shape(&["kings"], 32);
    shape.head = vec![8];
    // Both views have two rows of 20 and a bias of 100, which are clipped to 127 or stay 40.
    let transformer = (std::iter::repeat_n(20, 162 * 32), [[100; 16], [0; 16]].concat());
    let (mut weights, mut biases) = (vec![0; 8 * 64 + 8], vec![0; 9]);
    (weights[0], weights[63], weights[8 * 64], biases[8]) = (10, -3, -100, 5);
    let model = model_of(Nnue::new(shape, Shogi::UNIT, transformer, (weights, biases)).unwrap());
    // The unit has (1270 - 120) >> 6 = 17, and the output is -1695 / 16.
    let score = model.evaluator().evaluate(&Shogi::start());
    assert_eq!((model.own_points(score), score.points()), (-105, -117));
}

#[test]
fn every_number_of_its_own_points_comes_back_from_the_games() {
    let model = model(&["kings"], 32);
    for own in -27_000..=27_000 {
        let score = Score::new((f64::from(own) / 0.9).round() as i32);
        assert_eq!(model.own_points(score), own);
    }
}

#[test]
fn updated_accumulators_equal_fresh_ones_whatever_was_scored_before() {
    let models = [model(&["pieces", "kings"], 160), model(&["half-kp"], 32)];
    let evaluators = models.each_ref().map(Model::evaluator);
    for (seed, (model, evaluator)) in (0..4).zip(models.iter().zip(&evaluators).cycle()) {
        let check = |game: &Shogi| assert_eq!(evaluator.evaluate(game), from_scratch(model, game));
        random_game::<Shogi>(seed).replay(|game, _| {
            let mut game = game.clone();
            // A search scores only some of the positions on its way.
            if game.ply() % 5 < 2 {
                check(&game);
            }
            if let Some(played) = game.null_move() {
                check(&game);
                game.undo(played);
            }
            for mv in game.moves().step_by(7) {
                let played = game.play(mv);
                check(&game);
                game.undo(played);
            }
        });
    }
}

#[test]
fn a_position_without_a_king_or_other_pieces_has_a_score() {
    for model in [model(&["pieces", "kings"], 32), model(&["half-kp", "kings"], 32)] {
        let problem = Shogi::from_position("4k4/9/4P4/9/9/9/9/9/9 b G".parse().unwrap());
        assert_eq!(model.evaluator().evaluate(&problem), from_scratch(&model, &problem));
    }
}

#[test]
fn a_shape_that_does_not_suit_the_game_is_refused() {
    let refusal = |shape: Shape| shape.sparse_inputs::<Pairs>().err().unwrap().to_string();
    assert!(refusal(shape(&["pieces", "half-kp"], 32)).contains("one input of pieces or half-kp"));
    assert!(refusal(shape(&["discs"], 32)).contains("it has pieces, kings and half-kp"));
    let mut other = shape(&["pieces"], 32);
    other.design = Design::Symmetric { phases: Vec::new(), gain: 100 };
    assert!(refusal(other.clone()).contains("needs `nnue`"));
    other.design = Design::Nnue { divisor: 0, scale: 90 };
    assert!(refusal(other).contains("`divisor` is 0"));
}
