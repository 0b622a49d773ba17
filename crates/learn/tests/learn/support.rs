use std::path::Path;
use std::sync::{Arc, LazyLock};

use kifuforge_arena::Entrant;
use kifuforge_dataset::Dataset;
use kifuforge_endgame::Endgame;
use kifuforge_game::{Game, Solver};
use kifuforge_learn::{JobOptions, Recipe, SelfPlay, Teacher, Variety};
use kifuforge_model::Weights;
use kifuforge_othello::{Classic, Layout, Othello, Patterns};
use kifuforge_search::{Limits, Searcher};

/// A small model that still has every kind of feature.
pub(crate) const SMALL: &str = r#"
[features]
patterns = [
    { name = "edge", squares = "a1 b1 c1 d1 e1 f1 g1 h1" },
    { name = "corner", squares = "a1 b1 a2 b2 c1 a3 c2 b3 c3" },
    { name = "side", squares = "b2 c2 d2 e2 c3 d3 e3 d4" },
]
terms = ["move-counts", "openness", "bias"]
[phases]
knots = [10, 35, 60]
parity = true
[comparison]
temperature = 2.0
depths = [0, 1]
window = 12.0
[value]
solve = 6
lambda = 0.8
[validation]
share = 0.1
[selectivity]
depth = 4
games = 5
"#;

/// The small recipe with some keys changed.
pub(crate) fn recipe(changes: &str) -> Recipe<Layout> {
    Recipe::parse::<Patterns>(changes, &[("default", SMALL)]).unwrap()
}

pub(crate) fn solver() -> Option<Box<dyn Solver<Othello>>> {
    Some(Box::new(Endgame::new()))
}

/// The player `classic` at this depth, solving from twice as many empty squares.
pub(crate) fn classic(depth: u32) -> Teacher<Othello> {
    let engine = || Box::new(Searcher::new(Arc::new(Classic)).with_solver(solver())) as _;
    let mut teacher =
        Teacher::new(Entrant::engine("classic", engine).with_limits(Limits::depth(depth)));
    (teacher.has_estimates, teacher.exact_from) = (false, 2 * depth);
    teacher
}

pub(crate) fn self_play(games: u64) -> SelfPlay<'static, Othello> {
    SelfPlay::new(classic(1), games, Variety::new(2..=10, 0.02))
}

pub(crate) static GAMES: LazyLock<Dataset<Othello>> = LazyLock::new(|| {
    on_threads(2, || self_play(400).run(&JobOptions::default(), &mut |_, _| {}).unwrap())
});

/// Eight labelled games that release 0.1.0 wrote.
pub(crate) fn stored_games<G: Game>() -> Dataset<G> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1.0");
    Dataset::load(&folder.join(G::NAME).join("labelled.kfd")).unwrap()
}

/// The sum of each weight times its place.
pub(crate) fn checksum(weights: &Weights) -> i64 {
    (1..).zip(weights.values()).map(|(place, &weight)| place * i64::from(weight)).sum()
}

pub(crate) fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
