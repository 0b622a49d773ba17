//! Players that search on several threads, or follow another's time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use kifuforge_arena::{Entrant, Match, MatchOptions, Openings};
use kifuforge_othello::Othello;
use kifuforge_search::{Limits, RandomMover};

use crate::players::contest;

fn on(threads: usize) -> Limits {
    let mut limits = Limits::depth(1);
    limits.threads = Some(threads);
    limits
}

#[test]
fn no_more_games_are_played_at_once_than_their_searches_have_threads_for() {
    for (threads, most_games) in [(1, 1), (5, 1), (6, 2)] {
        let seated = Arc::new(AtomicUsize::new(0));
        let counter = seated.clone();
        let counted = Entrant::engine("counted", move || {
            counter.fetch_add(1, Ordering::Relaxed);
            Box::new(RandomMover::new(0))
        });
        let mut options = MatchOptions::games(400);
        options.threads = threads;
        contest([counted, Entrant::random().with_limits(on(3))], options).play(|_| {}).unwrap();
        assert!((1..=most_games).contains(&seated.load(Ordering::Relaxed)));
    }
}

#[test]
fn a_log_refuses_another_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, limits| {
        let mut options = MatchOptions::games(2);
        options.log = Some(folder.path().join(name));
        contest([Entrant::random(), Entrant::random().with_limits(limits)], options).play(|_| {})
    };
    for (name, first, second) in [("a", on(2), Limits::depth(1)), ("b", Limits::depth(1), on(2))] {
        run(name, first).unwrap();
        assert!(run(name, second).unwrap_err().to_string().contains("for player 2 threads"));
    }
}

#[test]
fn equal_time_is_for_one_player_with_a_time_for_each_move() {
    let follower = |limits| Entrant::<Othello>::random().with_limits(limits).equal_time(true);
    let timed = || follower(Limits::time(Duration::from_millis(1)));
    let is_accepted = |players: [_; 2]| {
        Match::new(players.into(), &Openings::random(2, 2, 0), MatchOptions::games(2)).is_ok()
    };
    assert!(is_accepted([timed(), Entrant::random()]));
    assert!(!is_accepted([timed(), timed()]) && !is_accepted([follower(on(1)), Entrant::random()]));
}
