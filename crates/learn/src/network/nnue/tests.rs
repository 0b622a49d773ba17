use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, Game};
use kifuforge_shogi::{Pairs, Shogi};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::learner::NnueLearner;
use super::optimiser::Room;
use super::passes::NnuePasses;
use super::tape::Tape;
use super::weights::{FloatNnue, record_len};
use crate::Recipe;
use crate::fixtures::{objective, sample};
use crate::learner::Learner;
use crate::loss::Loss;
use crate::network::backprop::Passes;

const KP: &str = r#"[{ kind = "pieces" }, { kind = "kings" }]"#;
const HALF_KP: &str = r#"[{ kind = "half-kp" }]"#;

/// A learner with these `inputs`, and rows as large as those of a trained network.
fn learner(inputs: &str, keys: &str) -> NnueLearner<Pairs> {
    let nnue = "width = 32\nhead = [40, 8]\nnnue = { divisor = 16, scale = 90 }";
    let text =
        format!("[features]\nmaterial = false\n[network]\n{nnue}\ninputs = {inputs}\n{keys}");
    let recipe: Recipe<_> = toml::from_str(&text).unwrap();
    let (start, keys) = (recipe.untrained::<Pairs>().unwrap(), recipe.network.unwrap());
    let inputs = keys.shape(Shogi::UNIT).sparse_inputs().unwrap();
    let (mut learner, mut random) =
        (NnueLearner::new(&start, inputs, &keys, 0), ChaCha8Rng::seed_from_u64(1));
    for record in learner.floats()[0].chunks_mut(record_len(32)) {
        record[..32].iter_mut().for_each(|weight| *weight += random.random_range(-0.1..0.1));
    }
    learner.floats_were_loaded();
    learner
}

#[test]
fn the_engine_scores_within_two_points_of_the_trainer() {
    for inputs in [KP, HALF_KP] {
        let learner = learner(inputs, "");
        let (engine, head) = (learner.freeze().unwrap().evaluator(), learner.network.head());
        let (mut tape, mut widest) = (Tape::default(), 0.0_f32);
        let mut passes = NnuePasses::new(&learner.network, &head, &mut tape);
        random_game::<Shogi>(3).replay(|game, _| {
            let trainer =
                passes.forward(0, |rows| learner.inputs.extract(&game.position(), rows)).1;
            assert!((Shogi::UNIT.of(engine.evaluate(game)) - trainer).abs() < 0.02);
            widest = widest.max(trainer.abs());
        });
        assert!(widest > 0.5, "{inputs}");
    }
}

/// The score in floats, with the units clipped that the integers clip at these `values`.
fn smooth_score(network: &FloatNnue, rows: &[u32], values: &[u8]) -> f64 {
    let (sizes, table) = (&network.sizes, network.rows.get().as_flattened());
    let clipped = |sum: f64, at: usize| match values.get(at) {
        Some(&end @ (0 | 127)) => f64::from(end / 127),
        _ => sum,
    };
    let mut floats = Vec::new();
    for (view, lane) in (0..2).flat_map(|view| (0..32).map(move |lane| (view, lane))) {
        let own = rows.iter().skip(view).step_by(2).copied();
        let factors = own.clone().filter_map(|row| *sizes.factors.get(row as usize)?);
        let all = own.chain(factors).chain([sizes.bias_row as u32]);
        let sum = all.map(|row| f64::from(table[row as usize * record_len(32) + lane])).sum();
        floats.push(clipped(sum, floats.len()));
    }
    for (layer, records) in sizes.layers.iter().zip(&network.layers) {
        for record in records.get().as_flattened().chunks(record_len(layer.inputs.len() + 1)) {
            let inputs = floats[layer.inputs.clone()].iter().chain([&1.0]);
            let sum = inputs.zip(record).map(|(value, &weight)| value * f64::from(weight)).sum();
            floats.push(clipped(sum, floats.len()));
        }
    }
    floats[floats.len() - 1] * f64::from(sizes.gain)
}

#[test]
fn an_nnues_gradients_equal_finite_differences() {
    for inputs in [KP, HALF_KP] {
        let (mut learner, mut rows) = (learner(inputs, ""), Vec::new());
        learner.inputs.extract(&sample::<Shogi>(40).position, &mut rows);
        let (head, mut tapes) = (learner.network.head(), [Tape::default()]);
        let mut passes = NnuePasses::new(&learner.network, &head, &mut tapes[0]);
        passes.forward(0, |to| to.extend(rows.iter().rev()));
        let number = passes.forward(0, |to| to.extend(&rows)).0;
        // Five terms make a sum of four and a rest.
        (0..5).for_each(|_| passes.backward(number, 0.2));

        // Each record that has a gradient: its part of the floats, where it begins, and that gradient.
        let (sizes, mut room, mut found) = (&learner.network.sizes, Room::default(), Vec::new());
        for part in 0..tapes[0].terms.len() {
            room.sort_terms(sizes, &tapes, part);
            for row in 0..1 << sizes.part_shift {
                if room.gather_row(row, 32) > 0 {
                    let first = ((part << sizes.part_shift) + row) * record_len(32);
                    found.push((0, first, room.gradient.clone()));
                }
            }
        }
        assert!(found.len() > 40);
        for (part, layer) in (1..).zip(&sizes.layers) {
            for (unit, number) in layer.biases.clone().enumerate() {
                room.gather_unit(sizes, &tapes, number, layer.inputs.clone());
                found.push((
                    part,
                    unit * record_len(layer.inputs.len() + 1),
                    room.gradient.clone(),
                ));
            }
        }

        let (values, mut steep) = (&tapes[0].values[..head.values()], [0; 4]);
        for (part, first, gradient) in found {
            for (place, slope) in (first..).zip(gradient) {
                let [above, here] = [0.25, -0.25].map(|step| {
                    learner.floats()[part][place] += step;
                    smooth_score(&learner.network, &rows, values)
                });
                // A weight's slope is by a value that is rounded, and the floats' is not.
                let (measured, slack) =
                    ((above - here) as f32 * 4.0, if part == 0 { 0.001 } else { 0.15 });
                assert!(
                    (measured - slope).abs() < slack + 0.02 * slope.abs(),
                    "{part} {measured} {slope}"
                );
                steep[part] += usize::from(slope.abs() > 3.0 * slack);
            }
        }
        assert!(steep.iter().all(|&count| count > 1), "{steep:?}");
    }
}

#[test]
fn training_keeps_the_weights_within_what_the_integers_hold() {
    let mut learner = learner(KP, "row-rate = 1000.0\nhead-rate = 1000.0\nweight-decay = 0.0");
    learner.step(&[&sample::<Shogi>(25)], objective(Loss::Softmax, 16.0), 1.0);
    let (rows, weights) = (&learner.network.table, &learner.network.head.0);
    assert!([i16::MIN, i16::MAX].iter().all(|end| rows.iter().any(|block| block.0.contains(end))));
    assert!([i8::MIN, i8::MAX].iter().all(|end| weights.contains(end)));
    let first_weights = &learner.floats()[1][..64];
    assert!(first_weights.iter().all(|weight| weight.abs() <= 2.0));
}
