use std::time::Duration;

use kifuforge_arena::{Cause, Choice, Decision, Entrant, Fault};
use kifuforge_arena::{Match, MatchLog, MatchOptions, Openings, Sprt};
use kifuforge_game::{Game, Record, Side};
use kifuforge_othello::Othello;
use kifuforge_search::{Clock, Limits};

use crate::players::{contest, cornering, first_move, opening, play, scripted};

#[test]
fn the_better_player_wins_whichever_seat_it_has() {
    let result = |players| play(players, MatchOptions::games(200)).standings().pairings.remove(0);
    let ahead = result([cornering(), Entrant::random()]);
    let behind = result([Entrant::random(), cornering()]);
    assert!(ahead.strength.elo_low > 0.0 && ahead.margin.unwrap().low > 0.0);
    assert!(behind.strength.elo_high < 0.0 && behind.margin.unwrap().high < 0.0);
    assert_eq!(ahead.wins + ahead.draws + ahead.losses, 200);
    assert_eq!(ahead.strength.score, (ahead.wins as f64 + ahead.draws as f64 / 2.0) / 200.0);
}

#[test]
fn a_player_against_itself_splits_every_pair() {
    let standings = play([cornering(), cornering()], MatchOptions::games(39)).standings();
    assert_eq!(standings.pairings[0].strength.pairs.counts(), [0, 0, 20, 0, 0]);
    assert_eq!(standings.pairings[0].margin.unwrap().mean, 0.0);
}

#[test]
fn records_have_both_colours_of_each_opening() {
    let log = play([cornering(), Entrant::random()], MatchOptions::games(40));
    let records = log.records::<Othello>().unwrap();
    assert_eq!(records.len(), 40);
    for pair in records.chunks(2) {
        assert_eq!(pair[0].turns()[..6], pair[1].turns()[..6]);
        assert_eq!(pair[0].turns().iter().filter(|turn| turn.dealt).count(), 6);
        assert_eq!(pair[0].info.black.name.as_deref(), Some("cornering"));
        assert_eq!(pair[1].info.white.name.as_deref(), Some("cornering"));
        assert!(pair.iter().all(Record::is_finished));
    }
}

#[test]
fn an_opening_is_repeated_only_if_a_player_uses_chance() {
    let (mirrored, transposed, over) = ("e6 f4", "f5 d6 c4 d3 c3", "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    let lines = ["f5 d6", mirrored, "f5 d6 c3 d3 c4", transposed, "f5 f6", over];
    let openings = Openings::new(lines.map(opening));
    assert_eq!((openings.records().len(), openings.repeated(), openings.finished()), (3, 2, 1));

    for (other, games) in [(scripted("first", first_move), 6), (Entrant::random(), 20)] {
        let contest = Match::new(vec![cornering(), other], &openings, MatchOptions::games(20));
        let log = contest.unwrap().play(|_| {}).unwrap().log;
        assert_eq!((log.games(), log.plan().stops_short()), (games, games < 20));
    }
}

/// A match of two deterministic players, the second of which may claim to use chance.
fn claiming_chance(claims: bool, openings: usize, options: MatchOptions) -> MatchLog {
    let players = vec![cornering(), scripted("first", first_move).deterministic(!claims)];
    let contest = Match::new(players, &Openings::random(openings, 6, 0), options);
    contest.unwrap().play(|_| {}).unwrap().log
}

#[test]
fn repeated_games_narrow_no_interval() {
    for openings in [1, 10] {
        let [once, repeated] =
            [false, true].map(|claims| claiming_chance(claims, openings, MatchOptions::games(400)));
        assert_eq!((once.repetition_warning(), repeated.games()), (None, 400));
        let said = format!("only {} of the 400 games are distinct", 2 * openings);
        assert!(repeated.repetition_warning().unwrap().starts_with(&said));

        let figures = |log: &MatchLog| {
            let standings = log.standings();
            let (result, rating) = (&standings.pairings[0], standings.ratings[1]);
            assert_eq!(result.distinct_games, 2 * openings as u64);
            let (strength, margin) = (result.strength, result.margin.unwrap());
            let scores = [strength.score_low, strength.score_high, strength.superiority];
            [scores, [margin.high, rating.elo_low, rating.elo_high]].concat()
        };
        for (once, repeated) in figures(&once).into_iter().zip(figures(&repeated)) {
            assert!((once - repeated).abs() < 1e-6, "{once} {repeated}");
        }
    }
}

#[test]
fn repeated_games_decide_no_test() {
    let mut options = MatchOptions::games(1000);
    options.sprt = Sprt::new(0.0, 50.0).ok();
    let state =
        |claims, openings| claiming_chance(claims, openings, options.clone()).sprt().unwrap();
    assert_eq!(state(false, 500).decision, Some(Decision::Passed));
    assert_eq!(state(true, 5).decision, None);
    assert!((state(true, 5).llr - state(false, 5).llr).abs() < 1e-9);
}

#[test]
fn each_fault_forfeits_its_game_and_is_counted_apart() {
    let slow = scripted("slow", |game| {
        std::thread::sleep(Duration::from_millis(2));
        first_move(game)
    });
    let mut hurried = Limits::default();
    hurried.clock = Some(Clock::new(Duration::from_millis(5), Duration::ZERO));
    for (faulty, cause) in [
        (scripted("a", |_| Err(Fault::Crashed("oh".into()))), Cause::Crash),
        (scripted("b", |_| Err(Fault::Hung("oh".into()))), Cause::Hang),
        (scripted("c", |_| Err(Fault::Flooded("oh".into()))), Cause::Flood),
        (
            scripted("d", |_: &Othello| Ok(Choice::Move("d4".parse().unwrap(), None))),
            Cause::IllegalMove,
        ),
        (slow.with_limits(hurried), Cause::Time),
    ] {
        let result = &play([cornering(), faulty], MatchOptions::games(4)).standings().pairings[0];
        assert_eq!((result.strength.score, result.forfeits, result.margin), (1.0, 4, None));
        let forfeits = &result.forfeits_by_cause[0];
        assert_eq!((forfeits.player, forfeits.cause, forfeits.games), (1, cause, 4));
    }
}

#[test]
fn strength_is_also_given_without_the_pairs_that_had_a_forfeit() {
    let flaky = scripted("flaky", |game: &Othello| {
        let fails = game.side() == Side::Black && game.ply() == 6 && game.key().is_multiple_of(2);
        if fails { Err(Fault::Crashed("oh".into())) } else { first_move(game) }
    });
    let standings =
        play([flaky, scripted("sound", first_move)], MatchOptions::games(60)).standings();
    let result = &standings.pairings[0];
    let clean = result.without_forfeits.unwrap();
    assert!(result.strength.score < 0.5 && clean.score == 0.5);
    assert_eq!((clean.games, result.forfeits_by_cause[0].player), (60 - 2 * result.forfeits, 0));
}

#[test]
fn a_resignation_is_a_loss_but_no_forfeit() {
    let quitter = scripted("quitter", |_| Ok(Choice::Resign));
    let result = &play([quitter, cornering()], MatchOptions::games(4)).standings().pairings[0];
    assert_eq!((result.losses, result.forfeits), (4, 0));
}

#[test]
fn a_player_that_never_starts_ends_the_match_with_its_last_words() {
    let absent = scripted("absent", |_| Err(Fault::NeverStarted("no weights".into())));
    let error = contest([cornering(), absent], MatchOptions::games(100)).play(|_| {}).unwrap_err();
    assert_eq!(error.to_string(), "absent cannot play: no weights");
}

#[test]
fn a_test_ends_at_the_same_pair_on_any_number_of_threads() {
    let tested = |players, threads| {
        let mut options = MatchOptions::games(2000);
        (options.sprt, options.threads) = (Sprt::new(0.0, 30.0).ok(), threads);
        play(players, options).standings()
    };
    let alone = tested([cornering(), Entrant::random()], 1);
    assert_eq!(alone, tested([cornering(), Entrant::random()], 7));
    assert_eq!(alone.sprt.unwrap().decision, Some(Decision::Passed));
    assert!(alone.pairings[0].strength.games < 200);
    let reversed = tested([Entrant::random(), cornering()], 2);
    assert_eq!(reversed.sprt.unwrap().decision, Some(Decision::Failed));
}

#[test]
fn a_round_robin_rates_everyone_against_the_first() {
    let players = vec![Entrant::random(), cornering(), Entrant::random()];
    let contest = Match::new(players, &Openings::random(50, 6, 0), MatchOptions::games(200));
    let run = contest.unwrap().play(|_| {}).unwrap();
    let ratings = run.log.standings().ratings;
    assert_eq!((run.log.games(), ratings[0].elo), (600, 0.0));
    assert!(ratings[1].elo_low > 100.0 && ratings[2].elo.abs() < 60.0);
    assert!(run.time_used.iter().all(|used| used.moves > 400 * 20));
}

#[test]
fn senseless_matches_are_refused() {
    let refusal = |players: usize, openings: usize, change: fn(&mut MatchOptions)| {
        let mut options = MatchOptions::games(10);
        change(&mut options);
        let openings = Openings::random(openings, 4, 0);
        Match::new(vec![cornering(); players], &openings, options).err().unwrap().to_string()
    };
    assert!(refusal(1, 5, |_| {}).contains("two players or more"));
    assert!(refusal(2, 0, |_| {}).contains("no opening"));
    assert!(refusal(2, 5, |options| options.games = 0).contains("from 1 to"));
    assert!(refusal(3, 5, |options| options.sprt = Sprt::new(0.0, 5.0).ok()).contains("not more"));
}
