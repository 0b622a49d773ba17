use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, FeatureSet, Game};
use kifuforge_othello::{Othello, Patterns};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::heads::gather;
use super::learner::NetworkLearner;
use super::passes::FloatPasses;
use super::tape::Tape;
use super::weights::FloatNetwork;
use crate::Recipe;
use crate::fixtures::{objective, sample};
use crate::learner::Learner;
use crate::loss::Loss;
use crate::network::backprop::{Passes, backprop};
use crate::objective::Objective;
use crate::recipe::WinProbability;
use crate::sample::{Leaf, Sample};

const INPUTS: &str = r#"inputs = [
    { name = "corner", kind = "discs", squares = "a1 b1 b2" },
    { name = "centre", kind = "discs", squares = "c3 d4 e5 f6 d3" },
    { kind = "moves", squares = "c2 d2 b3" },
    { kind = "quadrant" },
    { kind = "ply" },
]"#;

/// A learner with these keys of `[network]`, and rows as large as those of a trained network.
fn learner(keys: &str) -> NetworkLearner<Patterns> {
    let text = format!("[features]\n[network]\nphases = [26]\n{keys}\n{INPUTS}");
    let recipe: Recipe<_> = toml::from_str(&text).unwrap();
    let start = recipe.untrained::<Patterns>().unwrap();
    let keys = recipe.network.unwrap();
    let inputs = keys.shape(Othello::UNIT).sparse_inputs().unwrap();
    let mut learner = NetworkLearner::new(&start, inputs, &keys, 10.0, 0);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let FloatNetwork { rows, own, sizes, .. } = &mut learner.network;
    rows.get_mut().as_flattened_mut().fill_with(|| random.random_range(-0.3..0.3));
    for head in own.chunks_mut(sizes.dense) {
        head[..sizes.transformer_bias]
            .iter_mut()
            .for_each(|w| *w += random.random_range(-0.1..0.1));
    }
    learner
}

fn loss_and_tape(
    learner: &NetworkLearner<Patterns>,
    objective: Objective,
    sample: &Sample<Othello>,
) -> (f32, Tape) {
    let (heads, mut tape) = (learner.network.heads(), Tape::default());
    let mut passes = FloatPasses::new(&learner.network, &heads, &[], &mut tape);
    (backprop(&[sample], &*learner.inputs, objective, &mut passes).mean_loss() as f32, tape)
}

/// The gradient on `tape`, in the order of the rows, the shared weights and the heads' own.
fn gradients(network: &FloatNetwork, tape: Tape) -> [Vec<f32>; 3] {
    let (sizes, width) = (&network.sizes, network.sizes.shape.width);
    let mut rows = vec![0.0; network.rows.get().len()];
    for term in &tape.terms[0] {
        let gradient = &tape.gradients[term.accumulator as usize * width..][..width];
        rows[term.row as usize * width..].iter_mut().zip(gradient).for_each(|(sum, s)| *sum += s);
    }
    let (tapes, mut shared, mut own) =
        ([tape], vec![0.0; sizes.dense], vec![0.0; network.own.len()]);
    for (head, own) in own.chunks_mut(sizes.dense).enumerate() {
        gather(sizes, &tapes, head, own);
        gather(sizes, &tapes, head, &mut shared);
    }
    [rows, shared, own]
}

#[test]
fn a_networks_gradients_equal_finite_differences() {
    const STEP: f32 = 0.004;
    let mut sample = sample::<Othello>(25);
    sample.leaves.push(Leaf { position: None, fixed: 2.0, sign: 1.0 });
    (sample.result, sample.fixed) = (Some(0.0), 1.0);
    let mut by_chances = objective(Loss::Sigmoid, 1.0);
    by_chances.win_probability = Some(WinProbability { scale: 3.0, result: 0.4 });

    for (keys, objective) in
        [("width = 96\nhead = [32, 16]", objective(Loss::Softmax, 16.0)), ("head = []", by_chances)]
    {
        let mut learner = learner(keys);
        let tape = loss_and_tape(&learner, objective, &sample).1;
        for (part, slopes) in gradients(&learner.network, tape).into_iter().enumerate() {
            let steep: Vec<_> = (0..slopes.len()).filter(|&at| slopes[at].abs() > 0.02).collect();
            assert!(steep.len() > 50, "{keys}: part {part}");
            let every = |step: usize| step.div_ceil(100);
            let places = steep.iter().copied().step_by(every(steep.len()));
            for place in places.chain((0..slopes.len()).step_by(every(slopes.len()))) {
                let [above, below, here] = [STEP, -2.0 * STEP, STEP].map(|step| {
                    learner.floats()[part][place] += step;
                    loss_and_tape(&learner, objective, &sample).0
                });
                // Near the kink of a ReLU, the slope is that of only one side.
                let (right, left) = ((above - here) / STEP, (here - below) / STEP);
                let (slope, slack) = (slopes[place], 0.01 + 0.03 * slopes[place].abs());
                let measured = left.min(right) - slack..left.max(right) + slack;
                assert!(measured.contains(&slope), "{keys}: {part} {place}: {measured:?} {slope}");
            }
        }
    }
}

/// The root mean square and the largest of the differences between trainer and engine, in discs.
fn disagreement(learner: &NetworkLearner<Patterns>) -> (f32, f32) {
    let (engine, heads) = (learner.freeze().unwrap().evaluator(), learner.network.heads());
    let (mut tape, mut errors) = (Tape::default(), Vec::new());
    let mut passes = FloatPasses::new(&learner.network, &heads, &[], &mut tape);
    for seed in 0..20 {
        random_game::<Othello>(seed).replay(|game, _| {
            let extract = |rows: &mut _| learner.inputs.extract(game, rows);
            let trainer = passes.forward(Patterns::phase(game), extract).1.clamp(-63.0, 63.0);
            errors.push((Othello::UNIT.of(engine.evaluate(game)) - trainer).abs());
        });
    }
    let squares: f32 = errors.iter().map(|error| error * error).sum();
    ((squares / errors.len() as f32).sqrt(), errors.into_iter().fold(0.0, f32::max))
}

#[test]
fn the_engines_score_is_within_a_quarter_of_a_disc_of_the_trainers_on_average() {
    let (mean, most) = disagreement(&learner("head = [16]"));
    assert!(0.0 < mean && mean < 0.25 && most < 1.0, "{mean} {most}");
}

#[test]
fn with_weights_that_need_no_rounding_they_agree_within_a_tenth_of_a_disc_even_if_sums_saturate() {
    for (keys, factor) in [("width = 96\nhead = [32, 16]", 1.0), ("gain = 0.5", 8.0)] {
        let mut learner = learner(keys);
        learner.floats()[0].iter_mut().for_each(|weight| *weight *= factor);
        learner.network = FloatNetwork::of(&learner.network.quantised(), Othello::UNIT);
        let (_, most) = disagreement(&learner);
        assert!(most < 0.1, "{keys}: {most}");
    }
}

#[test]
fn training_keeps_the_rows_within_what_the_integers_hold() {
    let (mut learner, mut sample) = (learner("row-rate = 1000.0"), sample::<Othello>(25));
    sample.label = Some(60.0);
    learner.step(&[&sample], objective(Loss::Softmax, 16.0), 1.0);
    let most = learner.floats()[0].iter().fold(0.0, |most: f32, weight| most.max(weight.abs()));
    assert_eq!(most, 127.0 / 64.0);
}
