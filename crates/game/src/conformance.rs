//! The tests that every game must pass. Call them from the game's own tests: they panic at the
//! first broken rule.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{
    Diagram, Evaluator, FeatureSet, Game, NetworkWeights, PlainEvaluator, Record, Recorder, Score,
    SparseInput, Tactics,
};

/// Checks the rules, notation, symmetries and diagram of `G` along some random games.
pub fn check<G: Tactics + Diagram>(games: u64) {
    for seed in 0..games {
        let end = random_game::<G>(seed).replay(|game, _| check_position(game));
        check_position(&end);
    }
}

/// Checks that the evaluator of `layout` equals the plain sum of its features, from scratch and
/// move by move, and that mirror images score alike.
pub fn check_features<F: FeatureSet>(layout: &F::Layout, games: u64) {
    let (plain, fast) = evaluators::<F>(layout);
    check_evaluator(&plain, &fast, games);
}

/// Like [`check_features`], with a network over these `inputs` added to the features of `layout`.
pub fn check_sparse_inputs<F: FeatureSet>(layout: &F::Layout, inputs: &[SparseInput], games: u64) {
    let inputs = F::sparse_inputs(inputs).expect("the inputs are valid");
    let network = Arc::new(Hashing { views: inputs.views(), rows: inputs.rows() });
    let (plain, fast) = evaluators::<F>(layout);
    let plain = plain.with_network(inputs.clone(), network.clone());
    check_evaluator(&plain, &inputs.evaluator(fast, network), games);
}

/// Stands in for a network. Its score changes with any row, and not with the order of the views.
struct Hashing {
    views: usize,
    rows: usize,
}

impl NetworkWeights for Hashing {
    fn score(&self, rows: &[u32], phase: usize) -> Score {
        assert!(rows.len().is_multiple_of(self.views), "the views have unequal numbers of rows");
        assert!(rows.iter().all(|&row| (row as usize) < self.rows), "a row is in no table");
        let of_view = |view: usize| {
            let own = rows.iter().skip(view).step_by(self.views);
            let sum: usize = own.map(|&row| Noise(row.into()).below(1 << 20)).sum();
            Noise((sum + phase) as u64).below(101) as i32 - 50
        };
        Score::new((0..self.views).map(of_view).sum())
    }
}

/// The plain evaluator of `layout` and the game's own, with the same random weights.
fn evaluators<F: FeatureSet>(layout: &F::Layout) -> (PlainEvaluator<F>, F::Evaluator) {
    let features = Arc::new(F::new(layout).expect("the layout is valid"));
    let mut noise = Noise(1);
    let mut table = || (0..features.entries()).map(|_| noise.below(41) as i16 - 20).collect();
    let weights: Vec<Vec<i16>> = (0..F::PHASES).map(|_| table()).collect();
    (PlainEvaluator::new(features.clone(), &weights), features.evaluator(Arc::new(weights)))
}

fn check_evaluator<F: FeatureSet>(plain: &PlainEvaluator<F>, fast: &F::Evaluator, games: u64) {
    for seed in 0..games {
        let mut game = F::Game::start();
        let mut state = fast.state(&game);
        for mv in random_game::<F::Game>(seed).moves() {
            let played = game.play(mv);
            let (expected, position) = (plain.evaluate(&game), game.position());
            assert_eq!(fast.score_after(&state, &game, &played), expected, "leaf {position}");
            state = fast.advance(&state, &game, &played);
            assert_eq!(fast.score(&state, &game), expected, "incremental {position}");
            for symmetry in 0..F::Game::SYMMETRIES {
                let image = F::Game::from_position(F::Game::mirror_position(position, symmetry));
                assert_eq!(fast.evaluate(&image), expected, "image {symmetry} of {position}");
            }
        }
    }
}

/// A game of random moves from the standard start, the same for the same seed.
pub fn random_game<G: Game>(seed: u64) -> Record<G> {
    let mut noise = Noise(seed);
    let mut recorder = Recorder::<G>::default();
    while recorder.game().outcome().is_none() && recorder.game().ply() < G::PLY_LIMIT {
        let mut moves = recorder.game().moves();
        let mv = moves.nth(noise.below(moves.len())).expect("an unfinished game has moves");
        recorder.play(mv).expect("a listed move passes the check");
    }
    recorder.finish(None)
}

fn check_position<G: Tactics + Diagram>(game: &G) {
    let position = game.position();
    assert_eq!(position.to_string().parse(), Ok(position), "notation");
    let mut packed = vec![0; G::PACKED_POSITION_LEN];
    assert!(G::pack_position(position, &mut packed), "room for {position}");
    assert_eq!(G::unpack_position(&packed), Ok(position), "packing");
    assert_eq!(G::from_position(position).key(), game.key(), "key of {position}");
    assert_eq!(game.grid().cells.len(), G::ROWS.len() * G::COLUMNS.len(), "grid");

    let moves: HashSet<G::Move> = game.moves().collect();
    assert_eq!(moves.len(), game.moves().len(), "count of moves in {position}");
    assert!(!moves.is_empty() || game.outcome().is_some(), "no moves and no end in {position}");
    game.captures(|mv| assert!(moves.contains(&mv), "capture {mv} in {position}"));

    check_forcing_moves(game);

    let mut walker = game.clone();
    for &mv in &moves {
        assert_eq!(game.check(mv), Ok(()), "{mv} in {position}");
        assert_eq!(mv.to_string().parse(), Ok(mv), "notation");
        assert_eq!(G::Move::try_from(mv.into()).ok(), Some(mv), "code");
        let undo = walker.play(mv);
        assert_eq!(walker.side(), !game.side(), "side after {mv} in {position}");
        assert!(
            game.key_after(mv).is_none_or(|key| key == walker.key()),
            "key after {mv} in {position}"
        );
        walker.undo(undo);
        assert_eq!((walker.position(), walker.key()), (position, game.key()), "undo of {mv}");
    }

    for symmetry in 0..G::SYMMETRIES {
        let image = G::mirror_position(position, symmetry);
        let mirrored = moves.iter().map(|&mv| G::mirror_move(mv, symmetry)).collect();
        assert_eq!(G::from_position(image).moves().collect::<HashSet<_>>(), mirrored, "{image}");
        assert_eq!(G::canonical(image).0, G::canonical(position).0, "canonical {image}");
    }
}

fn check_forcing_moves<G: Tactics>(game: &G) {
    let (mut checks, mut forcing, mut candidates) =
        (HashSet::new(), HashSet::new(), HashSet::new());
    game.checks(|mv| _ = checks.insert(mv));
    game.forcing_moves(|mv| _ = forcing.insert(mv));
    game.candidates(|mv| _ = candidates.insert(mv));
    candidates.retain(|&mv| game.gain(mv) > Score::ZERO || game.gives_check(mv));
    assert_eq!(
        checks,
        game.moves().filter(|&mv| game.gives_check(mv)).collect(),
        "checks in {game:?}"
    );
    assert_eq!(forcing, candidates, "forcing moves in {game:?}");
}

/// A linear congruential generator, which spares every user of this crate a dependency.
struct Noise(u64);

impl Noise {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(1).wrapping_mul(0x5851_f42d_4c95_7f2d);
        (self.0 >> 33) as usize % bound.max(1)
    }
}
