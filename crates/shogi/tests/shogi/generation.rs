//! The move generator against that of the crate `rsshogi`, which version 0.1.0 used.

use kifuforge_game::conformance::random_game;
use kifuforge_game::{Game, Tactics};
use kifuforge_shogi::{Move, Shogi};
use rsshogi::board::{
    CapturePlusPro, Evasions, LegalAll, MoveGenType, MoveList, NonEvasions, Position,
    generate_moves, position_from_sfen,
};

/// Every position of some random games, and every fourth also without Black's king.
fn each_position(games: u64, mut visit: impl FnMut(&Shogi, &mut Position)) {
    let mut both = |game: &Shogi| {
        visit(game, &mut position_from_sfen(&format!("{} 1", game.position())).unwrap());
    };
    for seed in 0..games {
        random_game::<Shogi>(seed).replay(|game, _| {
            both(game);
            // The king may have shielded the other one from its own side's pieces.
            if game.ply() % 4 == 0
                && let Ok(kingless) = game.position().to_string().replacen('K', "1", 1).parse()
            {
                both(&Shogi::from_position(kingless));
            }
        });
    }
}

fn theirs<T: MoveGenType>(other: &Position) -> Vec<Move> {
    let mut list = MoveList::new();
    generate_moves::<T>(other, &mut list);
    let legal = list.iter().filter(|&&mv| other.is_legal_move(mv));
    legal.map(|mv| mv.raw().try_into().unwrap()).collect()
}

#[test]
fn moves_keep_the_order_that_seeded_games_and_trainings_depend_on() {
    each_position(150, |game, other| {
        let (mut candidates, mut captures) = (Vec::new(), Vec::new());
        game.candidates(|mv| candidates.push(mv));
        game.captures(|mv| captures.push(mv));
        assert_eq!(Vec::from_iter(game.moves()), theirs::<LegalAll>(other), "{game:?}");
        assert_eq!(game.in_check(), other.is_in_check(), "{game:?}");
        if game.in_check() {
            assert_eq!(candidates, theirs::<Evasions>(other), "{game:?}");
        } else {
            assert_eq!(candidates, theirs::<NonEvasions>(other), "{game:?}");
            assert_eq!(captures, theirs::<CapturePlusPro>(other), "{game:?}");
        }
    });
}

#[test]
fn every_check_and_every_mate_in_one_is_found() {
    let mut mates = 0;
    each_position(400, |game, other| {
        let (mut game, mut checks) = (game.clone(), Vec::new());
        game.checks(|mv| checks.push(mv));
        let is_check =
            |&mv: &Move| other.gives_check_move(rsshogi::types::Move::from_raw(mv.into()));
        assert_eq!(checks, Vec::from_iter(game.moves().filter(is_check)), "{game:?}");
        checks.retain(|&mv| {
            let played = game.play(mv);
            let is_mate = game.moves().len() == 0;
            game.undo(played);
            is_mate
        });
        let found = game.mating_move();
        assert!(
            found.map_or(checks.is_empty(), |mv| checks.contains(&mv)),
            "{found:?} in {game:?}"
        );
        mates += checks.len().min(1);
    });
    assert!(mates > 1000, "{mates}");
}
