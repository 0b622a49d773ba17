//! What a report says of matches.

use std::sync::Arc;

use kifuforge_arena::{Entrant, Match, MatchOptions, Openings};
use kifuforge_game::{Indifferent, Recorder};
use kifuforge_report::Report;
use kifuforge_search::{Limits, Searcher};
use kifuforge_tictactoe::{Patterns, TicTacToe};

#[test]
fn a_match_of_repeated_games_says_how_few_are_distinct() {
    let entrant = |name, depth| {
        Entrant::<TicTacToe>::engine(name, || Box::new(Searcher::new(Arc::new(Indifferent))))
            .with_limits(Limits::depth(depth))
            .deterministic(false)
    };
    let openings = Openings::new([Recorder::default().finish(None)]);
    let options = MatchOptions::games(20);
    let contest = Match::new(vec![entrant("deep", 9), entrant("shallow", 1)], &openings, options);

    let mut report = Report::<Patterns>::default();
    report.matches.push(contest.unwrap().play(|_| {}).unwrap().log);
    let page = report.html();
    assert!(page.contains("deep against shallow"));
    assert!(page.contains("deep against shallow is too close to call"), "{page}");
    assert!(page.contains("of 20 games, only 2 distinct"), "{page}");
}
