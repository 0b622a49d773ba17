//! Where a training does less than its user may think.

use std::collections::HashMap;

use kifuforge_game::{FeatureSet, NetworkWeights, Record};
use kifuforge_model::Shape;

use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, ModelOf, RecipeOf, demo_games};
use crate::inputs::TypedDataset;
use crate::teachers::warn_of_unmatched;
use crate::text::counted;

/// About this many games are looked at for their labels.
const SAMPLE: usize = 1000;

/// Fine-tuning keeps the shape of `init`, whatever the recipe says.
pub(super) fn warn_of_other_shape<K: Kit>(
    init: &ModelOf<K>,
    recipe: &RecipeOf<K>,
    context: &Context,
) {
    let named = |shape: &Shape| {
        let inputs = Vec::from_iter(shape.inputs.iter().map(|input| input.name()));
        format!("{} → {shape}", inputs.join(" + "))
    };
    match (init.network().map(|own| own.shape()), recipe.network(K::UNIT)) {
        (None, None) if *init.layout() != recipe.features => {
            context.warn("the features are those of the --init model, not those of the recipe");
        }
        (Some(own), wanted) if Some(own) != wanted.as_ref() => context.warn(format_args!(
            "the --init model keeps its network ({}), in place of the recipe's ({})",
            named(own),
            wanted.as_ref().map_or("none".into(), named)
        )),
        _ => {}
    }
}

/// Names the parts of `dataset` from which the recipe learns nothing.
pub(super) fn warn_of_unused<K: Kit>(
    dataset: &TypedDataset<K>,
    recipe: &RecipeOf<K>,
    context: &Context,
) {
    warn_of_unmatched(&recipe.teachers, dataset, context);
    let scored = dataset.scored.len();
    if scored > 0 && !recipe.teachers.admits_scored() {
        context.warn(format_args!(
            "the choice of teachers leaves out {}: it asks for a player, event, year or rating",
            counted(scored, "scored position")
        ));
    }
    if recipe.learns_moves() {
        return;
    }
    let is_bare = |game: &Record<K>| {
        game.verdict().is_none() && game.turns().iter().all(|turn| turn.label.is_none())
    };
    let sample = (0..dataset.len()).step_by(dataset.len() / SAMPLE + 1);
    let bare = sample.clone().filter(|&index| is_bare(&dataset.record(index))).count();
    if 2 * bare > sample.len() {
        context.warn(format_args!(
            "about {}% of the games have neither scores nor a result, and this recipe learns from \
             nothing else\n  hint: `label` scores them, and the recipe `network` learns from moves",
            100 * bare / sample.len()
        ));
    }
}

pub(super) fn warn_if_dead<K: Kit>(model: &ModelOf<K>, context: &Context) -> Result<()> {
    if is_dead::<K>(model)? {
        context.warn(
            "the network has learned nothing: it scores all positions of a phase alike\n  \
             hint: its units die of high learning rates or a high `weight-decay`, so lower those",
        );
    }
    Ok(())
}

/// Whether the model has a network whose score depends on nothing but the phase.
fn is_dead<K: Kit>(model: &ModelOf<K>) -> Result<bool> {
    let Some((network, inputs)) = model.network().zip(model.sparse_inputs()) else {
        return Ok(false);
    };
    let (mut scores, mut is_dead) = (HashMap::new(), true);
    for record in demo_games::<K>()?.records().take(20) {
        record.replay(|game, _| {
            let (phase, mut rows) = (K::Features::phase(&game.position()), Vec::new());
            inputs.extract(&game.position(), &mut rows);
            let score = network.score(&rows, phase);
            is_dead &= *scores.entry(phase).or_insert(score) == score;
        });
    }
    Ok(is_dead)
}
