//! The choice of whose moves count.

use kifuforge_dataset::{Dataset, Teachers};
use kifuforge_game::Game;

use crate::context::Context;

/// Warns of each name in `teachers` that matches nobody, as it is most likely misspelt.
pub(crate) fn warn_of_unmatched<G: Game>(
    teachers: &Teachers,
    games: &Dataset<G>,
    context: &Context,
) {
    teachers.unmatched(games).into_iter().for_each(|name| context.warn(name));
}

/// Changes `teachers` wherever `given` says anything.
pub(crate) fn overlay(teachers: &mut Teachers, given: &Teachers) {
    let lists = [
        (&given.players, &mut teachers.players),
        (&given.exclude_players, &mut teachers.exclude_players),
        (&given.events, &mut teachers.events),
        (&given.exclude_events, &mut teachers.exclude_events),
    ];
    for (given, list) in lists.into_iter().filter(|(given, _)| !given.is_empty()) {
        list.clone_from(given);
    }
    teachers.years = given.years.or(teachers.years);
    teachers.min_rating = given.min_rating.or(teachers.min_rating);
    teachers.plies = given.plies.or(teachers.plies);
    teachers.winner_only |= given.winner_only;
    teachers.weights.extend(given.weights.clone());
}
