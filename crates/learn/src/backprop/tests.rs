use std::sync::Arc;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, LayoutError, PhaseWeights, PlainEvaluator, Table};
use kifuforge_model::Model;
use kifuforge_othello::{Layout, Othello, Pattern, Patterns, Term};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::gradient::BLOCK;
use crate::lesson::Leaf;
use crate::recipe::Knots;
use crate::weights::WIDE;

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

fn random_weights(set: &impl FeatureSet) -> FloatWeights<WIDE> {
    let mut weights = FloatWeights::new(set, &Knots { knots: vec![10, 30, 50], parity: true });
    let mut random = ChaCha8Rng::seed_from_u64(1);
    weights.rows.get_mut().as_flattened_mut().fill_with(|| random.random_range(-0.3..0.3));
    weights
}

/// Leaves one and two plies down, and one that ends the game.
fn lesson() -> Lesson<Othello> {
    let mut position = Othello::start();
    random_game::<Othello>(3).moves().take(25).for_each(|mv| _ = position.play(mv));
    let leaf = |(number, mv): (usize, _)| {
        let mut leaf = position;
        leaf.play(mv);
        if number % 2 == 1 {
            leaf.play(leaf.moves().next().unwrap());
        }
        Leaf { position: Some(leaf), fixed: 0.0, sign: [-1.0, 1.0][number % 2] }
    };
    let mut leaves: Vec<_> = position.moves().enumerate().map(leaf).collect();
    leaves.push(Leaf { position: None, fixed: 2.0, sign: 1.0 });
    Lesson { position, label: Some(3.0), leaves, weight: 1.5 }
}

#[test]
fn gradients_equal_finite_differences() {
    let (set, lesson) = (Sharing::new(&layout()).unwrap(), lesson());
    for (loss, clamp) in [(Loss::Softmax, 16.0), (Loss::Sigmoid, 0.01)] {
        let objective = Objective {
            loss,
            temperature: 2.0,
            comparison_weight: 0.7,
            value_weight: 0.125,
            clamp,
            negligible: 0.0,
        };
        let mut weights = random_weights(&set);
        let rows = weights.rows.get().len();
        assert!(rows < BLOCK);
        let study = |weights: &FloatWeights<WIDE>| {
            let mut gradient = Gradient::new(rows);
            let mut student = Student::new(&set, weights, objective, &mut gradient);
            student.study(&lesson);
            (student.tally.mean_loss() as f32, gradient)
        };

        let mut slopes = vec![[0.0; WIDE]; rows];
        for term in study(&weights).1.terms(0) {
            let mix = weights.mixes[usize::from(term.phase)];
            (0..WIDE).for_each(|k| slopes[usize::from(term.row)][k] += term.slope * mix[k]);
        }
        assert!(slopes.as_flattened().iter().filter(|slope| slope.abs() > 0.02).count() > 20);

        const STEP: f32 = 0.01;
        for (place, &slope) in slopes.as_flattened().iter().enumerate() {
            let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|step| {
                weights.rows.get_mut().as_flattened_mut()[place] += step;
                study(&weights).0
            });
            let measured = (above - below) / (2.0 * STEP);
            let tolerance = 0.003 + 0.01 * slope.abs();
            assert!((measured - slope).abs() < tolerance, "{loss:?} {place}: {measured} {slope}");
        }
    }
}

#[test]
fn the_engines_score_equals_the_trainers_within_rounding() {
    fn check<F: FeatureSet<Game = Othello, Layout = Layout>>() {
        let set = F::new(&layout()).unwrap();
        let weights = random_weights(&set);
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
