use std::sync::{Arc, LazyLock};

use kifuforge_game::conformance::{check_features, random_game};
use kifuforge_game::{Evaluator, Feature, FeatureSet, Game, Score, Tactics};
use kifuforge_shogi::{
    Kind, Layout, Material, PairEvaluator, Pairs, Piece, Position, Relation, Setup, Shogi, Square,
};
use proptest::prelude::*;

fn layout() -> Layout {
    let mut layout = Layout::default();
    layout.relations = vec![Relation::KingPiece, Relation::PiecePiece];
    layout
}

fn weight(entry: u32) -> i16 {
    (entry.wrapping_mul(2_654_435_761) >> 27) as i16 - 16
}

fn sum(features: &[Feature]) -> i32 {
    features.iter().map(|feature| feature.count * i32::from(weight(feature.entry))).sum()
}

static PAIRS: LazyLock<Arc<Pairs>> = LazyLock::new(|| Arc::new(Pairs::new(&layout()).unwrap()));
static EVALUATOR: LazyLock<PairEvaluator> = LazyLock::new(|| {
    let weights: Vec<i16> = (0..PAIRS.entries() as u32).map(weight).collect();
    PAIRS.clone().evaluator(Arc::new(vec![weights]))
});

/// The position with the colours swapped and the board turned round.
fn turned(position: Position) -> Position {
    let (before, mut after) = (position.setup(), Setup::EMPTY);
    for (square, opposite) in Square::all().zip(Vec::from_iter(Square::all()).into_iter().rev()) {
        after.put(opposite, before.on(square).map(|piece| Piece::new(!piece.side(), piece.kind())));
    }
    for side in [before.side, !before.side] {
        Kind::IN_HAND
            .into_iter()
            .for_each(|kind| after.give(!side, kind, before.in_hand(side, kind)).unwrap());
    }
    after.side = !before.side;
    after.checked().unwrap()
}

fn follows(evaluator: &impl Evaluator<Shogi>, seed: u64) {
    let mut game = Shogi::start();
    let mut state = evaluator.state(&game);
    for mv in random_game::<Shogi>(seed).moves() {
        // The next few moves are then scored from this position's sums, and later ones afresh.
        if game.ply() % 25 == 0 {
            drop(evaluator.previewer(&game));
        }
        if let Some(null) = game.null_move() {
            assert_eq!(evaluator.score_after(&state, &game, &null), evaluator.evaluate(&game));
            game.undo(null);
        }
        let played = game.play(mv);
        state = evaluator.advance(&state, &game, &played);
        let twin = Shogi::from_position(turned(game.position()));
        assert_eq!(evaluator.score(&state, &game), evaluator.evaluate(&twin), "{game:?}");
    }
}

#[test]
fn the_evaluator_equals_the_sum_of_the_features_and_mirror_images_score_alike() {
    check_features::<Pairs>(&layout(), 2);
    check_features::<Pairs>(&Layout::default(), 1);
}

#[test]
fn the_same_two_pieces_share_a_part_wherever_they_stand_as_far_apart() {
    let parts = PAIRS.shared_parts();
    let pair = |sfen: &str| {
        let mut features = Vec::new();
        PAIRS.extract(&sfen.parse().unwrap(), &mut features);
        let own = features.pop().unwrap();
        let part = parts[own.entry as usize];
        (own.entry, (part.entry, part.count * own.count))
    };
    let (low, high) = (pair("9/9/9/9/9/9/9/3G5/4K4 b -"), pair("9/9/9/2G6/1K7/9/9/9/9 b -"));
    assert!(low.0 != high.0 && low.1 == high.1 && low.1.1 != 0);
    assert_eq!(pair("9/9/1k7/2g6/9/9/9/9/9 w -").1, low.1);
    assert_ne!(pair("9/9/9/9/9/9/9/4K4/3G5 b -").1, low.1);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn the_incremental_score_equals_the_one_from_scratch_in_either_colour(seed: u64) {
        follows(&*EVALUATOR, seed);
        follows(&Material, seed);
    }

    #[test]
    fn previews_of_quiet_moves_differ_as_their_estimates_do(seed: u64, turn in 0..80_usize) {
        let (record, mut game) = (random_game::<Shogi>(seed), Shogi::start());
        record.moves().take(turn).for_each(|mv| _ = game.play(mv));
        let mut preview = EVALUATOR.previewer(&game);
        let rests = game.moves().filter(|&mv| game.gain(mv) == Score::ZERO).map(|mv| {
            let mut after = game.clone();
            after.play(mv);
            EVALUATOR.evaluate(&after) + preview(mv)
        });
        let rests: Vec<_> = rests.collect();
        prop_assert!(rests.iter().all(|&rest| rest == rests[0]), "{rests:?}");
    }

    #[test]
    fn a_leaf_gives_its_score_less_a_constant_of_its_root(seed: u64, first in 0..40_usize) {
        let mut line = Vec::new();
        random_game::<Shogi>(seed).replay(|game, _| line.push(game.clone()));
        let line = &line[first.min(line.len() - 1)..];
        let left_out = |leaf: &Shogi| {
            let mut features = Vec::new();
            PAIRS.extract_leaf(&line[0].position(), &leaf.position(), &mut features);
            (EVALUATOR.evaluate(leaf) - Score::new(sum(&features))).for_side(leaf.side())
        };
        prop_assert!(line.iter().take(12).all(|leaf| left_out(leaf) == left_out(&line[0])));
    }
}
