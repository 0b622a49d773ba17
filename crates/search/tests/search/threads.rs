//! The search on several threads.

use kifuforge_game::{Game, Margins, Stop};
use kifuforge_othello::{Classic, Othello};
use kifuforge_search::{Engine, Limits};
use kifuforge_shogi::{Material, Shogi};

use crate::support::{assert_legal, full_width, random_position, searcher, selective};

fn on(threads: usize, mut limits: Limits) -> Limits {
    limits.threads = Some(threads);
    limits
}

#[test]
fn at_full_width_any_number_of_threads_finds_the_scores_of_one() {
    for seed in 0..12 {
        let (game, mut limits) =
            (random_position::<Othello>(seed, 4 * seed as usize), full_width(7));
        limits.lines = Some(1 + seed as usize % 3);
        let scores = |threads| {
            let analysis = searcher(Classic).analyse(&game, &on(threads, limits.clone()));
            Vec::from_iter(analysis.lines.iter().map(|line| (line.score(), analysis.depth)))
        };
        assert_eq!([scores(2), scores(5)], [scores(1), scores(1)], "{game:?}");
    }
}

#[test]
fn selective_searches_on_several_threads_give_legal_lines_and_find_mates() {
    let mut othello = searcher(Classic).with_margins(Margins::new(vec![vec![60]]));
    let mut shogi = searcher(Material);
    for seed in 0..8 {
        let game = random_position::<Othello>(seed, 6 * seed as usize);
        assert_legal(&game, othello.analyse(&game, &on(3, selective(8))).lines[0].moves());
        let game = random_position::<Shogi>(seed, 12 * seed as usize);
        assert_legal(&game, shogi.analyse(&game, &on(3, selective(7))).lines[0].moves());
    }
    let game = Shogi::from_position("4k4/9/9/4P4/9/9/9/9/K8 b 2G".parse().unwrap());
    let line = shogi.analyse(&game, &on(4, Limits::default())).lines.remove(0);
    assert_eq!(line.score().plies_to_mate(), Some(3));
}

#[test]
fn a_limit_on_nodes_counts_those_of_all_threads() {
    let nodes = searcher(Material).analyse(&Shogi::start(), &on(4, Limits::nodes(50_000))).nodes;
    assert!((50_000..56_000).contains(&nodes), "{nodes}");
}

#[test]
fn a_stop_ends_every_thread_and_leaves_a_move() {
    let (stop, game) = (Stop::default(), Shogi::start());
    let analysis =
        searcher(Material).think(&game, &on(4, Limits::default()), &stop, &mut |found| {
            if found.depth == 5 {
                stop.request();
            }
        });
    assert!(analysis.depth >= 5);
    assert_legal(&game, analysis.lines[0].moves());
}

#[test]
fn after_a_new_game_one_thread_repeats_itself_whatever_several_did() {
    let (mut used, game, limits) = (searcher(Material), Shogi::start(), Limits::nodes(9000));
    used.analyse(&game, &on(3, limits.clone()));
    used.new_game(0);
    let [again, fresh] = [used, searcher(Material)].map(|mut own| own.analyse(&game, &limits));
    assert_eq!((again.lines, again.nodes), (fresh.lines, fresh.nodes));
}

#[test]
fn the_size_of_the_table_is_as_set() {
    let nodes = |bytes| {
        let (mut searcher, mut limits) = (searcher(Classic), full_width(8));
        limits.table_bytes = Some(bytes);
        searcher.allocate(&limits).unwrap();
        searcher.analyse(&random_position::<Othello>(1, 20), &limits).nodes
    };
    assert!(nodes(64) > nodes(1 << 20));
}

#[test]
fn only_the_given_root_moves_are_searched() {
    let (game, mut limits) = (Shogi::start(), Limits::depth(4));
    let given = ["9g9f", "5i5h", "5e5d"].map(|mv| mv.parse::<kifuforge_shogi::Move>().unwrap());
    (limits.root_moves, limits.lines) = (given.map(u16::from).into(), Some(5));
    let lines = searcher(Material).analyse(&game, &limits).lines;
    assert_eq!(lines.len(), 2);
    assert!(lines.iter().all(|line| given.contains(&line.first())));
}
