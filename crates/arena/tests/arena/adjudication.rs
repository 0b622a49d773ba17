//! Games that end by the players' scores, and the count of each kind of ending.

use kifuforge_arena::{
    Adjudication, Choice, Entrant, Fault, Match, MatchLog, MatchOptions, Openings,
};
use kifuforge_game::{Game, Side};
use kifuforge_othello::{Move, Othello};

use crate::players::{contest, first_move, play, scripted};

fn scoring(game: &Othello, for_black: f32) -> Result<Choice<Move>, Fault> {
    let score = Othello::UNIT.score(for_black).for_side(game.side());
    Ok(Choice::Move(game.moves().next().unwrap(), Some(score)))
}

fn black_leads() -> Entrant<Othello> {
    scripted("black leads", |game| scoring(game, 10.0))
}

fn even() -> Entrant<Othello> {
    scripted("even", |game| scoring(game, 0.5))
}

fn options() -> MatchOptions {
    let mut options = MatchOptions::games(4);
    options.adjudication = Adjudication::default().win(10.0, 3).draw(0.5, 2, 20);
    options
}

/// The plies and the winner of each game that did not end on the board.
fn cut_short(log: &MatchLog) -> Vec<(usize, Option<Side>)> {
    let records = log.records::<Othello>().unwrap().into_iter().filter(|game| !game.is_finished());
    records.map(|game| (game.end().ply(), game.verdict().unwrap().winner())).collect()
}

#[test]
fn a_game_ends_once_both_players_have_agreed_for_long_enough() {
    let won = play([black_leads(), black_leads()], options());
    assert_eq!(cut_short(&won), [(6 + 2 * 3 + 1, Some(Side::Black)); 4]);
    let result = won.standings().pairings.remove(0);
    assert_eq!(
        (result.adjudications, result.endings.adjudication.wins, result.margin),
        (4, 2, None)
    );
    assert_eq!(cut_short(&play([even(), even()], options())), [(20, None); 4]);
}

#[test]
fn no_game_ends_early_by_default_or_without_agreement() {
    assert_eq!(cut_short(&play([black_leads(), black_leads()], MatchOptions::games(4))), []);
    let white_leads = scripted("white leads", |game| scoring(game, -10.0));
    let wavering = scripted("wavering", |game: &Othello| {
        scoring(game, if game.ply() % 4 < 2 { 10.0 } else { 9.0 })
    });
    for other in [even(), white_leads, wavering, scripted("silent", first_move)] {
        assert_eq!(cut_short(&play([black_leads(), other], options())), []);
    }
}

#[test]
fn a_log_resumes_only_under_the_same_adjudication_and_has_none_unless_asked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, mut options: MatchOptions| {
        options.log = Some(folder.path().join(name));
        contest([black_leads(), black_leads()], options).play(|_| {}).map(|run| run.log.standings())
    };
    assert_eq!(run("on", options()).unwrap(), run("on", options()).unwrap());
    let refusal = run("on", MatchOptions::games(4)).unwrap_err().to_string();
    assert!(refusal.contains("adjudication \"a win from 10 for 3 moves;"), "{refusal}");
    run("off", MatchOptions::games(4)).unwrap();
    let plain = std::fs::read_to_string(folder.path().join("off")).unwrap();
    assert!(["adjudication", "threads", "equal_time"].iter().all(|key| !plain.contains(key)));
}

#[test]
fn rules_that_make_no_sense_are_refused() {
    let off = Adjudication::default();
    for rules in [
        off.win(0.0, 3),
        off.win(5.0, 0),
        off.draw(f32::NAN, 1, 0),
        off.win(1.0, 1).draw(2.0, 1, 0),
    ] {
        let mut options = options();
        options.adjudication = rules;
        assert!(Match::new(vec![even(), even()], &Openings::random(2, 2, 0), options).is_err());
    }
}

#[test]
fn resignations_are_counted_apart() {
    let quitter = scripted("quits as Black", |game: &Othello| match game.side() {
        Side::Black => Ok(Choice::Resign),
        Side::White => first_move(game),
    });
    let result = play([quitter, even()], MatchOptions::games(6)).standings().pairings.remove(0);
    let (resigned, played_out) = (result.endings.resignation.losses, result.endings.rules.games());
    assert_eq!((result.resignations, resigned, played_out, result.forfeits), (3, 3, 3, 0));
}
