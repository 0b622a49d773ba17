use kifuforge_arena::{Balance, Choice, Entrant, Openings};
use kifuforge_arena::{most_played_openings, played_openings, random_openings};
use kifuforge_game::{Game, Record, Recorder};
use kifuforge_othello::Othello;

use crate::players::{opening, scripted};

fn disc_lead(game: &Othello) -> i32 {
    game.board().mover().count_ones() as i32 - game.board().opponent().count_ones() as i32
}

#[test]
fn random_openings_are_all_found_once_and_follow_from_the_seed() {
    let distinct = |plies| Openings::<Othello>::random(1000, plies, 0).records().len();
    assert_eq!([0, 1, 2, 3, 4].map(distinct), [1, 1, 3, 14, 60]);
    let with_seed = |seed| Openings::<Othello>::random(20, 8, seed).records().to_vec();
    assert!(with_seed(1) == with_seed(1) && with_seed(1) != with_seed(2));
}

#[test]
fn played_openings_come_most_played_first_whatever_their_symmetry() {
    let games = ["f5 f6 e6", "f5 d6 c3", "e6 f4", "f5"].map(opening);
    let moves = |record: &Record<Othello>| Vec::from_iter(record.moves().map(|mv| mv.to_string()));
    let found = Vec::from_iter(played_openings(games, 2).iter().map(moves));
    assert_eq!(found, [["f5", "d6"], ["f5", "f6"]]);
}

#[test]
fn played_openings_keep_their_own_starts_and_equally_common_ones_their_order() {
    let mut late = Recorder::<Othello>::new(opening("f5 f4").end());
    for mv in ["e3", "f6"] {
        late.play(mv.parse().unwrap()).unwrap();
    }
    let games = [opening("f5 f6 e6 f4"), late.finish(None), opening("f5 d6 c3 d3")];
    let found: Vec<_> = most_played_openings(games.clone(), 4).collect();
    let line = |record: &Record<Othello>| (record.start(), Vec::from_iter(record.moves()));
    assert!(found.iter().map(line).eq(games.iter().map(line)));
    assert!(found.iter().flat_map(Record::turns).all(|turn| turn.dealt));
}

#[test]
fn the_first_balanced_candidates_are_picked_on_any_number_of_threads() {
    let judge = scripted("discs", |game: &Othello| {
        Ok(Choice::Move(game.moves().next().unwrap(), Some(Othello::score(disc_lead(game)))))
    });
    let candidates = || random_openings::<Othello>(8, 0);
    let even = candidates().filter(|candidate| disc_lead(&candidate.end()).abs() <= 2).take(50);
    let even = Vec::from_iter(even);
    for threads in [1, 5] {
        let mut balance = Balance::new(50, Othello::score(2));
        balance.threads = threads;
        assert_eq!(balance.pick(&judge, candidates(), |_, _| {}).unwrap().records(), even);
    }
}

#[test]
fn a_player_without_scores_cannot_judge() {
    let balance = Balance::new(5, Othello::score(2));
    let picked = balance.pick(&Entrant::<Othello>::random(), random_openings(8, 0), |_, _| {});
    assert!(picked.unwrap_err().to_string().contains("random gives no scores"));
}
