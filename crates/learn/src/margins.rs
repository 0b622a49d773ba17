//! Fits ProbCut's margins: how well a model's shallow searches predict its deep ones.

use std::sync::Arc;

use kifuforge_game::{Evaluator, Margins, Record, Score, Stop, Tactics, Unit};
use kifuforge_search::{Engine, Limits, Searcher};

use crate::parallel;

/// The least depth at which a shallow search can stand in for a deep one.
const FIRST_DEPTH: u32 = 3;

/// Scores beyond this many units are of decided games, where a margin does not matter.
const DECIDED: f32 = 40.0;

/// The margins of a selective search with `evaluator`, from searches to `depth` in one position
/// of each phase of each game.
#[doc(alias = "ProbCut")]
pub fn fit_margins<G: Tactics, E: Evaluator<G>>(
    evaluator: &Arc<E>,
    games: &[Record<G>],
    depth: u32,
) -> Margins {
    let mut phases: Vec<Vec<G>> = Vec::new();
    for (number, record) in games.iter().enumerate().filter(|_| depth >= FIRST_DEPTH) {
        record.replay(|game, _| {
            let (phase, ply) = (game.ply() / G::PLIES_PER_PHASE, game.ply() % G::PLIES_PER_PHASE);
            if ply == number % G::PLIES_PER_PHASE {
                phases.resize_with(phases.len().max(phase + 1), Vec::new);
                phases[phase].push(game.clone());
            }
        });
    }
    let deviations = |positions: &Vec<G>| {
        let scores =
            parallel::map(positions.iter(), |game| scores_by_depth(evaluator, game, depth));
        (0..=depth).map(|depth| deviation(&scores, depth.max(FIRST_DEPTH), G::UNIT)).collect()
    };
    Margins::new(phases.iter().map(deviations).collect())
}

/// The score of `game` at each depth from 0.
fn scores_by_depth<G: Tactics, E: Evaluator<G>>(
    evaluator: &Arc<E>,
    game: &G,
    depth: u32,
) -> Vec<Score> {
    let mut scores = vec![evaluator.evaluate(game)];
    // A limit on nodes, however high, makes the search report every depth.
    let mut limits = Limits::depth(depth);
    limits.nodes = Some(u64::MAX);
    Searcher::new(evaluator.clone()).think(game, &limits, &Stop::default(), &mut |analysis| {
        scores.extend(analysis.best().map(|line| line.score()));
    });
    // The search ends early where it sees the end of the game, and deeper ones would agree.
    scores.resize(depth as usize + 1, scores[scores.len() - 1]);
    scores
}

/// The root of the mean squared difference, in points. Without positions no cut is safe.
fn deviation(scores: &[Vec<Score>], depth: u32, unit: Unit) -> u16 {
    let shallow = Margins::shallow_depth(depth) as usize;
    let open = scores.iter().filter(|scores| unit.of(scores[shallow]).abs() < DECIDED);
    let squares: Vec<i64> = open
        .map(|scores| i64::from((scores[depth as usize] - scores[shallow]).points()).pow(2))
        .collect();
    let mean = squares.iter().sum::<i64>().checked_div(squares.len() as i64);
    mean.and_then(|mean| mean.isqrt().try_into().ok()).unwrap_or(u16::MAX)
}
