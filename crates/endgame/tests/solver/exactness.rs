use kifuforge_endgame::Endgame;
use kifuforge_game::{Budget, Game, Score, Solver};
use kifuforge_othello::{Move, Othello};
use proptest::prelude::*;

use crate::support::{after, alpha_beta, minimax, random_model, random_position};

/// Windows with their edges on final scores, next to them and beyond them all.
fn windows() -> impl Strategy<Value = (Score, Score)> {
    let edge = || (-70..=70, -1..=1).prop_map(|(discs, off)| Score::new(discs * 128 + off));
    (edge(), edge()).prop_map(|(a, b)| (a.min(b), a.max(b).max(a.min(b) + Score::POINT)))
}

/// Holds `solver` to all that [`Solver::solve`] promises, with `truth` as the judge.
fn check(
    solver: &mut Endgame,
    game: Othello,
    (alpha, beta): (Score, Score),
    truth: impl Fn(Othello) -> Score,
) {
    let found = solver.solve(&game, alpha, beta, &Budget::default()).expect("there is no limit");
    match truth(game) {
        exact if exact <= alpha => assert!((exact..=alpha).contains(&found.score)),
        exact if exact >= beta => assert!((beta..=exact).contains(&found.score)),
        exact => assert_eq!(found.score, exact),
    }
    assert_eq!(found.best.is_none(), game.outcome().is_some());
    if let Some(next) = found.best.map(|best| after(game, best)) {
        assert!(found.score <= alpha || -truth(next) >= found.score);
    }
}

fn plain_solver(game: Othello) -> Score {
    Endgame::new().solve_exactly(&game).score
}

const OPEN: (Score, Score) = (Score::new(-Score::INFINITE.points()), Score::INFINITE);

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn the_solver_equals_minimax_in_any_window(seed: u64, empties in 0..=8_u32, window in windows()) {
        let game = random_position(seed, empties);
        check(&mut Endgame::new(), game, window, minimax);
        check(&mut Endgame::new(), game, OPEN, minimax);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn tables_and_cut_offs_never_change_a_score(seed: u64, empties in 9..=14_u32) {
        check(&mut Endgame::new(), random_position(seed, empties), OPEN, alpha_beta);
    }

    #[test]
    fn a_table_left_over_from_other_games_never_changes_a_score(
        problems in prop::collection::vec((0..3_u64, 11..=16_u32, windows()), 6),
        megabytes in 0..2_usize,
    ) {
        let mut used = Endgame::new().table_megabytes(megabytes);
        for (seed, empties, window) in problems {
            check(&mut used, random_position(seed, empties), window, plain_solver);
        }
    }

    #[test]
    fn a_solver_that_forgot_equals_a_new_one(seeds: (u64, u64), empties in 6..=15_u32) {
        let new = || Endgame::new().ordered_by(random_model(seeds.0));
        let mut used = new();
        used.solve_exactly(&random_position(seeds.0, 16));
        used.forget();
        let game = random_position(seeds.1, empties);
        prop_assert_eq!(used.solve_exactly(&game), new().solve_exactly(&game));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn threads_never_change_a_score(seed: u64, threads in 2..=8_usize, window in windows()) {
        let game = random_position(seed, 16);
        check(&mut Endgame::new().threads(threads), game, window, plain_solver);
        check(&mut Endgame::new().threads(threads).table_megabytes(0), game, OPEN, plain_solver);
    }

    #[test]
    fn a_misleading_model_never_changes_a_score(seed: u64, threads in 1..=3_usize, window in windows()) {
        let mut solver = Endgame::new().ordered_by(random_model(seed)).threads(threads);
        for empties in (0..=16).rev() {
            check(&mut solver, random_position(seed, empties), window, plain_solver);
            check(&mut solver, random_position(seed, empties), OPEN, plain_solver);
        }
    }
}

#[test]
fn selective_searches_with_a_misleading_model_never_change_a_score() {
    for (seed, threads) in [(1, 1), (2, 3)] {
        let mut solver = Endgame::new().ordered_by(random_model(seed)).threads(threads);
        check(&mut solver, random_position(seed, 18), OPEN, plain_solver);
    }
}

#[test]
fn a_forced_pass_is_the_best_move() {
    let mut games = (0..).map(|seed| random_position(seed, 10));
    let game = games.find(|game| game.moves().eq([Move::PASS])).unwrap();
    assert_eq!(Endgame::new().solve_exactly(&game).best, Some(Move::PASS));
    check(&mut Endgame::new(), game, OPEN, alpha_beta);
}

#[test]
fn a_wipe_out_wins_the_empty_squares_too() {
    let game = format!("{0}---XO------XX---{0} X", "-".repeat(24)).parse().unwrap();
    let solution = Endgame::new().ordered_by(random_model(0)).solve_exactly(&game);
    assert_eq!(solution.score, Othello::score(64));
    assert_eq!(after(game, solution.best.unwrap()).outcome(), Some(Othello::score(-64)));
}
