//! The mate search, against a search of every line.

use std::collections::HashSet;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Budget, Game, Tactics};
use kifuforge_othello::Othello;
use kifuforge_search::{MateResult, MateSearch};
use kifuforge_shogi::{Move, Shogi};

/// Number 5 of Itō Kanju's *Shōgi Zukō*, of 1755.
const ZUKO_5: &str = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p";
/// Number 2 of Itō Sōkan's *Shōgi Musō*, of 1734.
const MUSO_2: &str = "5g1l1/3+P2s1p/1R1B2p1S/3npSL2/7pk/3+B1L3/5rN1P/6N2/8L b 2P3gsn10p";

fn problem(sfen: &str) -> Shogi {
    Shogi::from_position(sfen.parse().unwrap())
}

fn within(nodes: u64) -> Budget {
    let mut budget = Budget::default();
    budget.nodes = Some(nodes);
    budget
}

/// The line, which must be legal, check with every other move, and end in mate.
fn line_of(game: &Shogi, search: &mut MateSearch, budget: &Budget) -> Vec<Move> {
    let MateResult::Mate(line) = search.solve(game, budget) else { panic!("no mate in {game:?}") };
    let mut end = game.clone();
    for (ply, &mv) in line.iter().enumerate() {
        assert_eq!(end.check(mv), Ok(()), "{mv} of {line:?}");
        end.play(mv);
        assert!(ply % 2 == 1 || end.in_check(), "{mv} of {line:?}");
    }
    assert!(line.len() % 2 == 1 && end.moves().len() == 0, "{line:?}");
    line
}

fn solve(sfen: &str) -> Vec<Move> {
    line_of(&problem(sfen), &mut MateSearch::new(), &Budget::default())
}

fn after<T>(game: &mut Shogi, mv: Move, look: impl FnOnce(&mut Shogi) -> T) -> T {
    let played = game.play(mv);
    let seen = look(game);
    game.undo(played);
    seen
}

/// Whether checks mate within `plies`, by trying them all.
fn mates_within(game: &mut Shogi, plies: usize) -> bool {
    let is_lost = |game: &mut Shogi| {
        game.in_check()
            && game
                .moves()
                .all(|mv| plies > 2 && after(game, mv, |game| mates_within(game, plies - 2)))
    };
    game.moves().any(|mv| game.gives_check(mv) && after(game, mv, is_lost))
}

/// Plays the search's checks against every defence, each of which must be mated within `plies`.
fn replay_every_defence(game: &mut Shogi, plies: usize, proven: &mut HashSet<u64>) {
    if proven.contains(&game.key()) {
        return;
    }
    let line = line_of(game, &mut MateSearch::new(), &Budget::default());
    assert!(line.len() <= plies, "{line:?} in {game:?}");
    after(game, line[0], |game| {
        for mv in game.moves() {
            after(game, mv, |game| replay_every_defence(game, line.len() - 2, proven));
        }
    });
    proven.insert(game.key());
}

#[test]
fn an_old_problem_without_the_attackers_king_is_solved_against_every_defence() {
    assert_eq!(solve(ZUKO_5).len(), 21);
    replay_every_defence(&mut problem(ZUKO_5), 21, &mut HashSet::new());
}

#[test]
fn a_long_problem_gets_its_whole_line() {
    assert_eq!(solve(MUSO_2).len(), 47);
}

#[test]
fn in_random_games_the_answers_are_those_of_trying_every_line() {
    let (mut mates, mut others) = (0, 0);
    for seed in 0..40 {
        random_game::<Shogi>(seed).replay(|game, _| {
            if game.ply() % 5 > 0 {
                return;
            }
            let shortest =
                [1, 3, 5].into_iter().find(|&plies| mates_within(&mut game.clone(), plies));
            if let Some(plies) = shortest {
                assert_eq!(
                    line_of(game, &mut MateSearch::new(), &Budget::default()).len(),
                    plies,
                    "{game:?}"
                );
                mates += 1;
            } else if let MateResult::Mate(line) = MateSearch::new().solve(game, &within(3000)) {
                assert!(line.len() > 5, "{line:?} in {game:?}");
                others += 1;
            }
        });
    }
    assert!(mates > 100 && others > 20, "{mates} {others}");
}

#[test]
fn a_pawn_may_not_be_dropped_to_mate_but_may_be_pushed() {
    let unsolved = |sfen| MateSearch::new().solve(&problem(sfen), &Budget::default());
    assert_eq!(unsolved("7nk/7p1/9/7N1/9/9/9/9/9 b P"), MateResult::NoMate);
    assert_eq!(solve("7nk/7p1/8P/7N1/9/9/9/9/9 b -").len(), 1);
}

#[test]
fn endless_checks_are_no_mate() {
    for sfen in [
        "4k4/9/9/9/9/9/9/9/9 b R",
        "4k4/9/9/9/9/9/9/9/9 b RBr4g4s4n4l18p",
        "9/9/9/9/9/9/9/9/4K4 b G",
    ] {
        assert_eq!(MateSearch::new().solve(&problem(sfen), &Budget::default()), MateResult::NoMate);
    }
}

#[test]
fn a_spent_budget_leaves_the_answer_open_and_a_small_table_does_not() {
    assert_eq!(MateSearch::new().solve(&problem(MUSO_2), &within(5000)), MateResult::Unknown);
    line_of(&problem(ZUKO_5), &mut MateSearch::new().with_table_bytes(0), &Budget::default());
}

#[test]
fn a_game_without_checks_has_no_mate() {
    assert_eq!(MateSearch::new().solve(&Othello::start(), &Budget::default()), MateResult::NoMate);
}
