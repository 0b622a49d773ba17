//! What the tests of both learners share.

use kifuforge_game::Game;
use kifuforge_game::conformance::random_game;

use crate::loss::Loss;
use crate::objective::Objective;
use crate::sample::{Leaf, Sample};

/// The position after some random `plies`, with leaves one and two plies down.
pub(crate) fn sample<G: Game>(plies: usize) -> Sample<G::Position> {
    let mut game = G::start();
    random_game::<G>(3).moves().take(plies).for_each(|mv| _ = game.play(mv));
    let leaf = |(number, mv): (usize, _)| {
        let mut leaf = game.clone();
        leaf.play(mv);
        if number % 2 == 1 {
            leaf.play(leaf.moves().next().unwrap());
        }
        Leaf { position: Some(leaf.position()), fixed: 0.0, sign: [-1.0, 1.0][number % 2] }
    };
    let leaves = game.moves().step_by(game.moves().len().div_ceil(12)).enumerate().map(leaf);
    Sample {
        position: game.position(),
        label: Some(3.0),
        result: None,
        fixed: 0.0,
        leaves: leaves.collect(),
        weight: 1.5,
    }
}

pub(crate) fn objective(loss: Loss, clamp: f32) -> Objective {
    Objective {
        loss,
        temperature: 2.0,
        comparison_weight: 0.7,
        value_weight: 0.125,
        clamp,
        win_probability: None,
        negligible: 0.0,
    }
}
