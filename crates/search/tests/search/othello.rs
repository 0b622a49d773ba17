//! The search of games without captures.

use kifuforge_game::{Evaluator, Game, Indifferent, Margins, Score, Stop};
use kifuforge_othello::{Classic, Othello};
use kifuforge_search::{Engine, Limits, Searcher};
use kifuforge_tictactoe::TicTacToe;
use proptest::prelude::*;

use crate::minimax::{self, score_of};
use crate::support::{assert_legal, random_position, searcher, selective};

/// An unfinished position of a random game.
fn position() -> impl Strategy<Value = Othello> {
    (any::<u64>(), 0..64_usize).prop_map(|(seed, turns)| random_position(seed, turns))
}

fn classic() -> Searcher<Othello, Classic> {
    searcher(Classic)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn alpha_beta_equals_minimax_with_any_table(
        game in position(),
        other in position(),
        depth in 1..=5_u32,
        table_bytes in prop_oneof![Just(0), Just(1 << 20)],
    ) {
        let mut searcher = classic().with_table_bytes(table_bytes);
        searcher.analyse(&other, &Limits::depth(depth));
        let analysis = searcher.analyse(&game, &Limits::depth(depth));
        let (best, expected) = (&analysis.lines[0], minimax::scores(&game, &Classic, depth)[0]);
        prop_assert_eq!(best.score(), expected);
        prop_assert_eq!(score_of(&game, best.first(), &Classic, depth), expected);
    }

    #[test]
    fn several_lines_are_the_best_ones_with_their_true_scores(game in position(), lines in 2..6_usize) {
        let mut limits = Limits::depth(3);
        limits.lines = Some(lines);
        let found = classic().analyse(&game, &limits).lines;
        let mut expected = minimax::scores(&game, &Classic, 3);
        expected.truncate(lines);
        prop_assert_eq!(found.iter().map(|line| line.score()).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_leaf_has_the_score_of_its_move(mut game in position(), depth in 0..4_u32) {
        let root = game;
        let mut searcher = classic();
        let mut probe = searcher.probe(&mut game, depth);
        for mv in root.moves() {
            let leaf = probe.leaf(mv, depth, -Score::INFINITE, Score::INFINITE);
            prop_assert_eq!(leaf.score, score_of(&root, mv, &Classic, depth + 1));
            if let Some(position) = leaf.position {
                let estimate = Classic.evaluate(&position);
                prop_assert_eq!(leaf.score, if leaf.same_side { estimate } else { -estimate });
            }
        }
    }

    #[test]
    fn every_line_is_legal_however_the_search_is_cut_short(
        games in prop::collection::vec(position(), 3),
        nodes in 0..20_000_u64,
    ) {
        let margins = Margins::new(vec![vec![200]]);
        let mut searcher = classic().with_margins(margins).with_table_bytes(4096);
        for game in games {
            assert_legal(&game, searcher.analyse(&game, &Limits::nodes(nodes)).lines[0].moves());
        }
    }

    #[test]
    fn a_new_game_forgets_the_last_one(game in position(), other in position()) {
        let (mut used, limits) = (classic(), Limits::nodes(5000));
        used.analyse(&other, &Limits::depth(7));
        used.new_game(0);
        let (again, fresh) = (used.analyse(&game, &limits), classic().analyse(&game, &limits));
        prop_assert_eq!((again.lines, again.nodes), (fresh.lines, fresh.nodes));
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_gives_a_move() {
    let stop = Stop::default();
    stop.request();
    let analysis = classic().think(&Othello::start(), &Limits::default(), &stop, &mut |_| {});
    assert_eq!((analysis.depth, analysis.lines.len()), (1, 1));
}

#[test]
fn a_selective_search_visits_fewer_nodes_and_leaves_no_trace_in_a_full_one() {
    let game = random_position(7, 20);
    let full = classic().analyse(&game, &Limits::depth(7));

    let mut searcher = classic().with_margins(Margins::new(vec![vec![50]]));
    assert!(searcher.analyse(&game, &selective(7)).nodes < full.nodes / 2);
    assert_eq!(searcher.analyse(&game, &Limits::depth(7)).lines[0].score(), full.lines[0].score());
}

#[test]
fn without_limits_tic_tac_toe_is_searched_to_its_draw() {
    let mut searcher = searcher(Indifferent);
    let analysis = searcher.analyse(&TicTacToe::start(), &Limits::default());
    assert_eq!((analysis.lines[0].score(), analysis.lines[0].moves().len()), (Score::ZERO, 9));
}
