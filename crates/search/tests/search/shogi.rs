//! The search of a game with captures, checks and mates.

use kifuforge_game::{Evaluator, Game, Score, Tactics};
use kifuforge_search::{Engine, Limits, Line, Searcher};
use kifuforge_shogi::{Layout, Material, Move, Pairs, Relation, Shogi, Square};
use proptest::prelude::*;

use crate::minimax::{self, Minimax};
use crate::support::{self, assert_legal, full_width, noisy, random_position};
use crate::variant::{Adapted, QUIESCENCE, Variant};

fn searcher() -> Searcher<Shogi, Material> {
    support::searcher(Material)
}

fn best(sfen: &str, limits: Limits) -> Line<Move> {
    searcher().analyse(&Shogi::from_position(sfen.parse().unwrap()), &limits).lines.remove(0)
}

fn position() -> impl Strategy<Value = Shogi> {
    (any::<u64>(), 0..70_usize).prop_map(|(seed, turns)| random_position(seed, turns))
}

/// Positions with few moves, and mates for either side, each with a depth that minimax can afford.
const SMALL: [(&str, u32); 5] = [
    ("4k4/9/9/4P4/9/9/9/9/K8 b 2G", 4),
    ("4k4/9/4G4/4P4/9/9/9/9/K8 w G", 4),
    ("k8/9/9/4g4/4p4/9/9/4R4/K8 b -", 5),
    ("7nk/7s1/6ppp/9/7N1/9/6PPP/7S1/7NK b -", 5),
    ("8k/6G2/7pP/9/9/9/1p7/2g6/K8 w -", 5),
];

/// The small positions, and some of random games to the `depth`.
fn cases(games: u64, depth: u32) -> impl Iterator<Item = (Shogi, u32)> {
    let small = SMALL.map(|(sfen, depth)| (Shogi::from_position(sfen.parse().unwrap()), depth));
    let random = (0..games).map(move |seed| (random_position(seed, 7 * seed as usize), depth));
    small.into_iter().chain(random)
}

#[test]
fn without_pruning_and_quiescence_the_search_equals_minimax() {
    for (game, depth) in cases(12, 3) {
        let variant = Variant::<Shogi, QUIESCENCE>(game.clone());
        let analysis = support::searcher(Adapted(Material)).analyse(&variant, &full_width(depth));
        let (line, expected) = (&analysis.lines[0], minimax::scores(&game, &Material, depth)[0]);
        assert_eq!(line.score(), expected, "{game:?}");
        assert_eq!(minimax::score_of(&game, line.first(), &Material, depth), expected, "{game:?}");
    }
}

/// The quiescence search without a window. It also lacks the limits on how many moves are tried,
/// so the positions above are ones in which those limits decide nothing.
fn quiescence(game: &Shogi, plies: usize) -> Score {
    let mut game = game.clone();
    let (mut moves, mut best) = (Vec::new(), -Score::MATE);
    if game.in_check() {
        game.candidates(|mv| moves.push(mv));
    } else if plies < 2 && game.mating_move().is_some() {
        return Score::MATE - Score::POINT;
    } else {
        best = Material.evaluate(&game);
        game.captures(|mv| moves.push(mv));
        moves.retain(|&mv| game.see(mv) >= Score::ZERO && (plies < 4 || game.recaptures(mv)));
    }
    let minimax = Minimax { evaluator: &Material, leaf: &|game| quiescence(game, plies + 1) };
    moves.into_iter().map(|mv| minimax.score_of(&mut game, mv, 1, plies)).fold(best, Ord::max)
}

#[test]
fn without_pruning_the_search_equals_minimax_over_quiet_positions() {
    let minimax = Minimax { evaluator: &Material, leaf: &|game| quiescence(game, 0) };
    for (mut game, depth) in cases(8, 3) {
        let depth = depth - 1;
        let found = searcher().analyse(&game, &full_width(depth)).lines[0].score();
        let expected = game.moves().map(|mv| minimax.score_of(&mut game, mv, depth, 0)).max();
        assert_eq!(Some(found), expected, "{game:?}");
    }
}

#[test]
fn a_guarded_pawn_is_left_alone_even_at_depth_1() {
    let line = best("k8/9/9/4g4/4p4/9/9/4R4/K8 b -", Limits::depth(1));
    assert_ne!(line.first().to_string(), "5h5e");
    assert_eq!(best("k8/9/9/9/4p4/9/9/4R4/K8 b -", Limits::depth(1)).first().to_string(), "5h5e");
}

/// Prices material at four times its value, as a network may, and likes Black's rook at home.
struct Steep;

impl Evaluator<Shogi> for Steep {
    type State = ();

    fn state(&self, _game: &Shogi) {}

    fn score(&self, (): &(), game: &Shogi) -> Score {
        let home = game.on(Square::new(2, 8).unwrap()).map_or(Score::ZERO, |_| Score::new(90));
        Score::new(4 * Material.evaluate(game).points()) + home.for_side(game.side())
    }
}

#[test]
fn every_recapture_is_searched_however_much_the_evaluator_makes_of_the_lost_piece() {
    let [pawn, reply, other, trade, with_silver] =
        ["7g7f", "3c3d", "2g2f", "2b8h+", "7i8h"].map(|mv| mv.parse::<Move>().unwrap());
    let (mut game, mut limits) = (Shogi::start(), Limits::depth(2));
    [pawn, reply, other].into_iter().for_each(|mv| _ = game.play(mv));
    limits.root_moves = vec![trade.into()];
    let line = support::searcher(Steep).analyse(&game, &limits).lines.remove(0);
    assert_eq!((line.moves(), line.score()), (&[trade, with_silver][..], Score::new(-90)));
}

/// Dislikes one position, and like a network alone has no previews.
struct Dreading(u64);

impl Evaluator<Shogi> for Dreading {
    type State = ();

    fn state(&self, _game: &Shogi) {}

    fn score(&self, (): &(), game: &Shogi) -> Score {
        Score::new(if game.key() == self.0 { -50 } else { 0 })
    }
}

#[test]
fn without_previews_any_quiet_move_of_the_root_can_be_found_best() {
    for mv in Shogi::start().moves() {
        let mut after = Shogi::start();
        after.play(mv);
        let analysis =
            support::searcher(Dreading(after.key())).analyse(&Shogi::start(), &Limits::depth(1));
        assert_eq!(analysis.lines[0].first(), mv);
    }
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
        assert_legal(&game, line.moves());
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
            assert_legal(&game, line.moves());
        }
        used.new_game(0);
        prop_assert_eq!(used.analyse(&game, &limits).lines, searcher().analyse(&game, &limits).lines);
    }

    #[test]
    fn only_moves_that_fail_low_are_dropped_as_hopeless(mut game in position(), below in 0..400) {
        let mut layout = Layout::default();
        layout.relations.push(Relation::KingPiece);
        let evaluator = noisy::<Pairs>(&layout);
        let alpha = evaluator.evaluate(&game) - Score::new(below);
        let mut moves: Vec<_> = game.moves().map(|mv| (mv, None)).collect();
        let mut searcher = support::searcher(evaluator);
        let mut probe = searcher.probe(&mut game, 0);
        probe.preview(moves.iter_mut().map(|(mv, preview)| (*mv, preview)));
        for (mv, preview) in moves {
            if preview.is_some_and(|preview| probe.is_hopeless(mv, preview, 0, alpha)) {
                prop_assert!(probe.leaf(mv, 0, alpha, Score::MAX_ESTIMATE).score <= alpha, "{mv}");
            }
        }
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
