use std::collections::BTreeMap;
use std::sync::Arc;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, LayoutError, PhaseWeights, PlainEvaluator, Table};
use kifuforge_model::Model;
use kifuforge_othello::{Layout, Othello, Pattern, Patterns, Term};
use kifuforge_shogi::{Pairs, Relation};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::fixtures::{objective, sample};
use crate::linear::gradient::BLOCK;
use crate::linear::weights::WIDE;
use crate::loss::Loss;
use crate::recipe::Knots;
use crate::sample::Leaf;

/// Othello's patterns, with every entry sharing one of five parts, with either sign or not at all.
struct Sharing(Patterns);

impl FeatureSet for Sharing {
    type Game = Othello;
    type Layout = Layout;
    type Evaluator = PlainEvaluator<Sharing>;

    const PHASES: usize = Patterns::PHASES;

    fn new(layout: &Layout) -> Result<Self, LayoutError> {
        Patterns::new(layout).map(Sharing)
    }

    fn tables(&self) -> &[Table] {
        self.0.tables()
    }

    fn extract(&self, position: &Othello, features: &mut Vec<Feature>) {
        self.0.extract(position, features);
    }

    fn evaluator(self: Arc<Self>, weights: Arc<dyn PhaseWeights>) -> Self::Evaluator {
        PlainEvaluator::new(self, &*weights)
    }

    fn phase(position: &Othello) -> usize {
        Patterns::phase(position)
    }

    fn shared_parts(&self) -> Vec<Feature> {
        (0..self.entries() as u32)
            .map(|n| Feature { entry: n % 5, count: n as i32 % 3 - 1 })
            .collect()
    }
}

fn layout() -> Layout {
    let mut layout = Layout::default();
    layout.patterns = vec![Pattern::new("corner", "a1 b1 b2").unwrap()];
    layout.patterns.push(Pattern::new("centre", "c3 d4 e5 f6").unwrap());
    layout.terms = vec![Term::Moves, Term::Bias];
    layout
}

fn shogi_layout() -> kifuforge_shogi::Layout {
    let mut layout = kifuforge_shogi::Layout::default();
    layout.relations = vec![Relation::KingPiece, Relation::PiecePiece];
    layout
}

fn tictactoe_layout() -> kifuforge_tictactoe::Layout {
    toml::from_str("patterns = ['a1 b1 c1', 'a1 b2 c3', 'a1 b1 c1 a2 b2 c2']").unwrap()
}

/// Random weights up to `size`.
fn random_weights<const K: usize>(set: &impl FeatureSet, size: f32) -> FloatWeights<K> {
    let mut weights = FloatWeights::new(set, &Knots { knots: vec![10, 30, 50], parity: true });
    let mut random = ChaCha8Rng::seed_from_u64(1);
    weights.rows.get_mut().as_flattened_mut().fill_with(|| random.random_range(-size..size));
    weights
}

fn loss_and_gradient<F: FeatureSet, const K: usize>(
    set: &F,
    weights: &FloatWeights<K>,
    objective: Objective,
    sample: &Sample<Position<F>>,
) -> (f32, Gradient) {
    let mut gradient = Gradient::new(weights.rows.get().len());
    let mut backprop = Backprop::new(set, weights, objective, &mut gradient);
    backprop.add_sample(sample);
    (backprop.loss.mean_loss() as f32, gradient)
}

/// Holds the gradient to finite differences in all rows that have one, and in 500 others.
fn check_gradient<F: FeatureSet, const K: usize>(layout: &F::Layout, plies: usize, size: f32) {
    const STEP: f32 = 0.01;
    let (set, mut sample) = (F::new(layout).unwrap(), sample::<F::Game>(plies));
    sample.leaves.push(Leaf { position: None, fixed: 2.0, sign: 1.0 });
    let mut weights = random_weights::<K>(&set, size);
    let rows = weights.rows.get().len();
    for objective in [objective(Loss::Softmax, 16.0), objective(Loss::Sigmoid, 0.01)] {
        let gradient = loss_and_gradient(&set, &weights, objective, &sample).1;
        let mut slopes: BTreeMap<_, _> =
            (0..rows).step_by(rows.div_ceil(500)).map(|row| (row, [0.0; K])).collect();
        for block in 0..rows.div_ceil(BLOCK) {
            for term in gradient.terms(block) {
                let row = slopes.entry(block * BLOCK + term.row()).or_insert([0.0; K]);
                let mix = weights.mixes[term.phase()];
                (0..K).for_each(|k| row[k] += term.slope() * mix[k]);
            }
        }
        assert!(slopes.values().flatten().filter(|slope| slope.abs() > 0.02).count() > 20);

        for (row, k, slope) in
            slopes.iter().flat_map(|(&row, of)| (0..K).map(move |k| (row, k, of[k])))
        {
            let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|step| {
                weights.rows.get_mut()[row][k] += step;
                loss_and_gradient(&set, &weights, objective, &sample).0
            });
            let measured = (above - below) / (2.0 * STEP);
            let tolerance = 0.003 + 0.01 * slope.abs();
            assert!(
                (measured - slope).abs() < tolerance,
                "{objective:?} {row}: {measured} {slope}"
            );
        }
    }
}

#[test]
fn othellos_gradients_equal_finite_differences() {
    check_gradient::<Patterns, WIDE>(&layout(), 25, 0.3);
    check_gradient::<Sharing, WIDE>(&layout(), 25, 0.3);
}

#[test]
fn shogis_gradients_equal_finite_differences() {
    check_gradient::<Pairs, 1>(&shogi_layout(), 80, 0.05);
}

#[test]
fn tic_tac_toes_gradients_equal_finite_differences() {
    check_gradient::<kifuforge_tictactoe::Patterns, 1>(&tictactoe_layout(), 2, 0.3);
}

/// Shogi extracts only what a line changed, and this holds that shortcut to whole evaluations.
#[test]
fn the_loss_is_that_of_the_engines_scores_in_every_game() {
    fn check<F: FeatureSet, const K: usize>(layout: F::Layout, plies: usize) {
        let (set, sample) = (F::new(&layout).unwrap(), sample::<F::Game>(plies));
        // Whole points leave the model nothing to round, but for the mix of its phases.
        let (mut weights, unit) = (random_weights::<K>(&set, 0.1), F::Game::UNIT);
        weights
            .rows
            .get_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|w| *w = unit.of(unit.score(*w)));
        let engine = Model::<F>::new(layout, weights.quantised().unwrap()).unwrap().evaluator();
        let score = |position| unit.of(engine.evaluate(&F::Game::from_position(position)));

        let odds = |leaf: &Leaf<_>| (leaf.sign * score(leaf.position.unwrap()) / 2.0).exp();
        let softmax = -(odds(&sample.leaves[0]) / sample.leaves.iter().map(odds).sum::<f32>()).ln();
        let expected = 1.5 * (0.7 * softmax + 0.125 * (score(sample.position) - 3.0).powi(2) / 2.0);
        let found = loss_and_gradient(&set, &weights, objective(Loss::Softmax, 99.0), &sample).0;
        let tolerance = if K == 1 { 0.001 } else { 0.1 };
        assert!((found - expected).abs() < tolerance, "{}: {found} {expected}", F::Game::NAME);
    }
    check::<Patterns, WIDE>(layout(), 25);
    check::<Pairs, 1>(shogi_layout(), 80);
    check::<kifuforge_tictactoe::Patterns, 1>(tictactoe_layout(), 2);
}

#[test]
fn the_engines_score_equals_the_trainers_within_rounding() {
    fn check<F: FeatureSet<Game = Othello, Layout = Layout>>() {
        let set = F::new(&layout()).unwrap();
        let weights = random_weights::<WIDE>(&set, 0.3);
        let engine = Model::<F>::new(layout(), weights.quantised().unwrap()).unwrap().evaluator();
        random_game::<Othello>(5).replay(|game, _| {
            let mut features = Vec::new();
            set.extract(game, &mut features);
            // Each weight is rounded in its knot, in its parity and in their mix.
            let rounding: f32 = features.iter().map(|f| 1.5 * f.count.abs() as f32).sum();
            weights.complete(&mut features, 0);
            let trainer = weights.score(&features, F::phase(game)) * 128.0;
            assert!((engine.evaluate(game).points() as f32 - trainer).abs() <= rounding, "{game}");
        });
    }
    check::<Patterns>();
    check::<Sharing>();
}
