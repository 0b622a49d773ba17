//! Each constant of `Tactics` can be set apart from the others.

use kifuforge_game::{Evaluator, Game, Margins, Score, Tactics};
use kifuforge_othello::{Classic, Othello};
use kifuforge_search::Engine;
use kifuforge_shogi::{Material, Shogi};

use crate::minimax;
use crate::support::{assert_legal, full_width, random_position, searcher, selective};
use crate::variant::*;

/// Selective searches must give legal lines. Returns their nodes.
fn selective_nodes<G: Tactics>(evaluator: impl Evaluator<G>, depth: u32) -> u64 {
    let mut searcher = searcher(evaluator).with_margins(Margins::new(vec![vec![60]]));
    let search = |seed| {
        let game = random_position::<G>(seed, 11 * seed as usize);
        let analysis = searcher.analyse(&game, &selective(depth));
        assert_legal(&game, analysis.lines[0].moves());
        analysis.nodes
    };
    (0..6).map(search).sum()
}

fn check_othello<const SWITCHED: u8>() {
    for seed in 0..12 {
        let game = random_position::<Variant<Othello, SWITCHED>>(seed, 5 * seed as usize);
        let found = searcher(Adapted(Classic)).analyse(&game, &full_width(4)).lines[0].score();
        assert_eq!(found, minimax::scores(&game.0, &Classic, 4)[0], "{game:?}");
    }
    let nodes = selective_nodes::<Variant<Othello, SWITCHED>>(Adapted(Classic), 6);
    assert_ne!(nodes, selective_nodes::<Othello>(Classic, 6), "the switch had no effect");
}

fn check_shogi<const SWITCHED: u8>() {
    let nodes = selective_nodes::<Variant<Shogi, SWITCHED>>(Adapted(Material), 5);
    assert_ne!(nodes, selective_nodes::<Shogi>(Material, 5), "the switch had no effect");
}

#[test]
fn othello_equals_minimax_with_the_techniques_of_a_game_with_captures() {
    check_othello::<QUIESCENCE>();
    check_othello::<HISTORY_ORDERING>();
    check_othello::<{ HEURISTIC_PRUNING | PROBCUT }>();
}

#[test]
fn shogi_gets_legal_lines_with_the_techniques_of_a_game_without_captures() {
    check_shogi::<QUIESCENCE>();
    check_shogi::<HISTORY_ORDERING>();
    check_shogi::<{ HEURISTIC_PRUNING | PROBCUT }>();
}

#[test]
fn without_mate_distance_a_mate_is_the_plain_outcome() {
    let position = "4k4/9/4P4/9/9/9/9/9/K8 b G".parse().unwrap();
    let game = Variant::<Shogi, { ENDS_IN_MATE | QUIESCENCE }>::from_position(position);
    let analysis = searcher(Adapted(Material)).analyse(&game, &full_width(2));
    assert_eq!(analysis.lines[0].score(), Score::MATE);
}

#[test]
fn each_game_spreads_its_clock_over_its_own_number_of_moves() {
    assert_eq!(Othello::start().moves_to_go(), 26);
    assert_eq!(random_position::<Othello>(1, 55).moves_to_go(), 2);
    assert_eq!(Variant::<Othello, 0>::start().moves_to_go(), 32);
    assert_eq!(Shogi::start().moves_to_go(), 40);
}
