//! What each table of a model adds to the score of a position.

use kifuforge_game::{Feature, Game, Insight, PhaseWeights, Score, Table};
use kifuforge_model::Model;

/// What one table adds for Black, in the game's unit.
pub(super) struct Share<'a> {
    pub(super) table: &'a str,
    /// The number of each of its features among the [`footprints`], and that feature's share.
    pub(super) features: Vec<(usize, f32)>,
    pub(super) sum: f32,
}

/// The cells that each feature looks at, and then each row of the network.
pub(super) fn footprints<F: Insight>(model: &Model<F>) -> Vec<Vec<usize>> {
    let of_network = model.sparse_inputs().into_iter().flat_map(|inputs| inputs.footprints());
    model.features().footprints().into_iter().chain(of_network).collect()
}

/// The shares of all tables in `game`, the largest first.
pub(super) fn shares<'a, F: Insight>(model: &'a Model<F>, game: &F::Game) -> Vec<Share<'a>> {
    let (position, mut features, mut rows) = (game.position(), Vec::new(), Vec::new());
    let for_black = |score: Score| F::Game::UNIT.of(score.for_side(game.side()));

    model.features().extract(&position, &mut features);
    let weights = model.weights().in_phase(F::phase(&position));
    let part = |&Feature { entry, count }| {
        (entry, for_black(Score::new(count * i32::from(weights[entry as usize]))))
    };
    let mut shares =
        by_table(model.features().tables(), 0, &Vec::from_iter(features.iter().map(part)));

    if let Some((network, inputs)) = model.network().zip(model.sparse_inputs()) {
        inputs.extract(&position, &mut rows);
        let falls = network.contributions(&rows, F::phase(&position)).into_iter().map(for_black);
        let parts = Vec::from_iter(rows.into_iter().zip(falls));
        shares.extend(by_table(inputs.tables(), features.len(), &parts));
    }
    shares.sort_by(|a, b| b.sum.abs().total_cmp(&a.sum.abs()));
    shares
}

/// From the entry and the share of each feature. They are numbered from `first`.
fn by_table<'a>(tables: &'a [Table], first: usize, parts: &[(u32, f32)]) -> Vec<Share<'a>> {
    let share_of = |table: &'a Table| {
        let own =
            (first..).zip(parts).filter(|(_, part)| table.entries.contains(&(part.0 as usize)));
        let features: Vec<_> = own.map(|(number, &(_, share))| (number, share)).collect();
        Share { table: &table.name, sum: features.iter().map(|(_, share)| share).sum(), features }
    };
    tables.iter().map(share_of).collect()
}
