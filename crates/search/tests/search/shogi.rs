//! The search of a game with captures, checks and mates.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

use std::sync::Arc;

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Evaluator, Game, Score};
use kifuforge_search::{Engine, Limits, Line, Searcher};
use kifuforge_shogi::{Material, Move, Shogi};
use proptest::prelude::*;

fn searcher() -> Searcher<Shogi, Material> {
    Searcher::new(Arc::new(Material))
}

fn best(sfen: &str, limits: Limits) -> Line<Move> {
    searcher().analyse(&Shogi::from_position(sfen.parse().unwrap()), &limits).lines.remove(0)
}

fn position() -> impl Strategy<Value = Shogi> {
    (any::<u64>(), 0..70_usize).prop_map(|(seed, turn)| {
        let (record, mut game) = (random_game::<Shogi>(seed), Shogi::start());
        record.moves().take(turn.min(record.turns().len() - 1)).for_each(|mv| _ = game.play(mv));
        game
    })
}

#[test]
fn a_guarded_pawn_is_left_alone_even_at_depth_1() {
    let line = best("k8/9/9/4g4/4p4/9/9/4R4/K8 b -", Limits::depth(1));
    assert_ne!(line.first().to_string(), "5h5e");
    assert_eq!(best("k8/9/9/9/4p4/9/9/4R4/K8 b -", Limits::depth(1)).first().to_string(), "5h5e");
}

#[test]
fn a_mate_is_scored_by_its_distance_for_both_sides() {
    let mate_in_three = best("4k4/9/9/4P4/9/9/9/9/K8 b 2G", Limits::depth(8));
    assert_eq!(mate_in_three.score().plies_to_mate(), Some(3));
    assert_eq!(mate_in_three.moves().len(), 3);
    assert_eq!(
        best("4k4/9/4P4/9/9/9/9/9/K8 b G", Limits::depth(3)).score().plies_to_mate(),
        Some(1)
    );
    let doomed = best("4k4/9/4G4/4P4/9/9/9/9/K8 w G", Limits::depth(6));
    assert_eq!(doomed.score().plies_to_mate(), Some(-2));
}

#[test]
fn what_one_position_taught_is_never_played_in_another_where_it_is_illegal() {
    let (mut searcher, mut game) = (searcher(), Shogi::start());
    while game.outcome().is_none() && game.ply() < 120 {
        let line = searcher.analyse(&game, &Limits::nodes(300)).lines.remove(0);
        let mut walker = game.clone();
        for &mv in line.moves() {
            assert_eq!(walker.check(mv), Ok(()), "{mv} in {walker:?}");
            walker.play(mv);
        }
        game.play(line.first());
    }
}

#[test]
fn a_search_without_limits_ends_once_its_mate_is_proven() {
    assert!(best("4k4/9/4P4/9/9/9/9/9/K8 b G", Limits::default()).score().is_mate());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn every_line_is_legal_and_a_new_game_forgets_all(game in position(), other in position()) {
        let (mut used, mut limits) = (searcher(), Limits::nodes(3000));
        limits.lines = Some(2);
        used.analyse(&other, &limits);
        for line in used.analyse(&game, &limits).lines {
            let mut walker = game.clone();
            for &mv in line.moves() {
                prop_assert_eq!(walker.check(mv), Ok(()));
                walker.play(mv);
            }
        }
        used.new_game(0);
        prop_assert_eq!(used.analyse(&game, &limits).lines, searcher().analyse(&game, &limits).lines);
    }

    #[test]
    fn a_leaf_has_the_score_of_its_move(mut game in position(), depth in 0..2_u32) {
        let (moves, mut searcher) = (game.moves(), searcher());
        let mut probe = searcher.probe(&mut game, depth);
        for mv in moves.take(12) {
            let leaf = probe.leaf(mv, depth, -Score::MAX_ESTIMATE, Score::MAX_ESTIMATE);
            if let Some(position) = leaf.position {
                let score = Material.evaluate(&Shogi::from_position(position));
                prop_assert_eq!(if leaf.same_side { score } else { -score }, leaf.score);
            }
        }
    }
}
