//! The search, against plain minimax.

use std::sync::Arc;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, Game, Indifferent, Margins, Score, Stop, Tactics};
use kifuforge_othello::{Classic, Othello};
use kifuforge_search::{Engine, Limits, Searcher};
use kifuforge_tictactoe::TicTacToe;
use proptest::prelude::*;

fn minimax<G: Tactics>(game: &G, evaluator: &impl Evaluator<G>, depth: u32) -> Score {
    if let Some(outcome) = game.outcome() {
        return evaluator.ending(outcome);
    }
    if depth == 0 {
        return evaluator.evaluate(game);
    }
    game.moves().map(|mv| score_of(game, mv, evaluator, depth)).fold(-Score::INFINITE, Ord::max)
}

fn score_of<G: Tactics>(game: &G, mv: G::Move, evaluator: &impl Evaluator<G>, depth: u32) -> Score {
    let mut next = game.clone();
    next.play(mv);
    -minimax(&next, evaluator, depth - u32::from(Some(mv) != G::PASS))
}

/// An unfinished position of a random game.
fn position() -> impl Strategy<Value = Othello> {
    (any::<u64>(), 0..64_usize).prop_map(|(seed, turn)| {
        let mut positions = Vec::new();
        random_game::<Othello>(seed).replay(|game, _| positions.push(*game));
        positions[turn.min(positions.len() - 1)]
    })
}

fn classic() -> Searcher<Othello, Classic> {
    Searcher::new(Arc::new(Classic))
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
        let (best, expected) = (&analysis.lines[0], minimax(&game, &Classic, depth));
        prop_assert_eq!(best.score(), expected);
        prop_assert_eq!(score_of(&game, best.first(), &Classic, depth), expected);
    }

    #[test]
    fn several_lines_are_the_best_ones_with_their_true_scores(game in position(), lines in 2..6_usize) {
        let mut limits = Limits::depth(3);
        limits.lines = Some(lines);
        let found = classic().analyse(&game, &limits).lines;
        let mut expected: Vec<_> = game.moves().map(|mv| score_of(&game, mv, &Classic, 3)).collect();
        expected.sort_by(|a, b| b.cmp(a));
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
        for mut game in games {
            for &mv in searcher.analyse(&game, &Limits::nodes(nodes)).lines[0].moves() {
                prop_assert_eq!(game.check(mv), Ok(()));
                game.play(mv);
            }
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
    let mut game = Othello::start();
    random_game::<Othello>(7).moves().take(20).for_each(|mv| _ = game.play(mv));
    let full = classic().analyse(&game, &Limits::depth(7));

    let mut searcher = classic().with_margins(Margins::new(vec![vec![50]]));
    let mut limits = Limits::depth(7);
    limits.selective = Some(true);
    assert!(searcher.analyse(&game, &limits).nodes < full.nodes / 2);
    assert_eq!(searcher.analyse(&game, &Limits::depth(7)).lines[0].score(), full.lines[0].score());
}

#[test]
fn without_limits_tic_tac_toe_is_searched_to_its_draw() {
    let mut searcher = Searcher::new(Arc::new(Indifferent));
    let analysis = searcher.analyse(&TicTacToe::start(), &Limits::default());
    assert_eq!((analysis.lines[0].score(), analysis.lines[0].moves().len()), (Score::ZERO, 9));
}
